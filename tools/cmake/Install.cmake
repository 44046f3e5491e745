# The build folder already has the layout of an installation, and nothing in it names its own place. So installing is
# copying, and whatever is built into these folders is installed.

set(CMAKE_INSTALL_MESSAGE NEVER)
set(for_all OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

install(DIRECTORY ${MPI2GPU_BIN_DIR}/ DESTINATION bin FILE_PERMISSIONS ${for_all})
install(DIRECTORY ${MPI2GPU_SHARE_DIR}/bash-completion ${MPI2GPU_SHARE_DIR}/man DESTINATION share)
install(DIRECTORY ${MPI2GPU_RESOURCE_DIR}/ DESTINATION lib/mpi2gpu PATTERN __pycache__ EXCLUDE PATTERN libc++ EXCLUDE)
# The build only links to these. Our C++ library fits exactly this version, which the system need not keep.
install(DIRECTORY ${LIBCXX_HEADERS}/ DESTINATION lib/mpi2gpu/libc++ PATTERN __cxx03 EXCLUDE)

if(TARGET pnbc)
  install(FILES $<TARGET_FILE:pnbc> DESTINATION lib)
  install(DIRECTORY ${PROJECT_BINARY_DIR}/include/ DESTINATION include)
endif()
if(TARGET mca_coll_pnbc)
  install(FILES $<TARGET_FILE:mca_coll_pnbc> DESTINATION lib/openmpi)
endif()
# Only on request, or the packages would depend on two MPIs.
if(TARGET pnbc-mpich)
  install(FILES $<TARGET_FILE:pnbc-mpich> DESTINATION lib/mpich COMPONENT pnbc-mpich EXCLUDE_FROM_ALL)
endif()

# These keep their places relative to each other, for the sake of links and makefiles.
install(FILES LICENSE README.md DESTINATION share/mpi2gpu)
install(DIRECTORY docs DESTINATION share/mpi2gpu)
install(DIRECTORY runtime/fpga DESTINATION share/mpi2gpu/runtime)
# A sample that was built in place has no suffix.
install(DIRECTORY samples DESTINATION share/mpi2gpu FILES_MATCHING PATTERN *.* PATTERN Makefile)
install(FILES LICENSE DESTINATION share/doc/mpi2gpu RENAME copyright)
