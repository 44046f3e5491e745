# What cpack makes: a tarball, and on Debian a .deb.

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME mpi2gpu-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_VENDOR "The mpi2gpu project")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "runs unmodified MPI programs on NVIDIA GPUs")
set(CPACK_PACKAGE_DESCRIPTION
    "mpi2gpu replaces mpicc, and rv1run replaces mpirun. Each rank is a GPU thread.
The same executable also runs on the CPU, and on a simulated GPU.")
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES /[.]git/ ${PROJECT_BINARY_DIR}/)
set(CPACK_VERBATIM_VARIABLES ON)

# Dependencies can be named only if LLVM came from a package.
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS AND LLVM_TOOLS_BINARY_DIR STREQUAL /usr/lib/llvm-22/bin)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# This finds the shared libraries. The rest are programs that the tools run.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, lld-22, python3 (>= 3.10)")
if(MPI2GPU_TRANSPORT)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", openmpi-bin")
endif()
if(MPI2GPU_FORTRAN)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS flang-22)
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "nvidia-cuda-toolkit, gdb, bash-completion")

include(CPack)
