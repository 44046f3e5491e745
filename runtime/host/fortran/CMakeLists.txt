# fortran-host.o goes only into executables that have Fortran. It holds what it needs of Flang's
# library, whose system calls are turned to those in SystemCalls.cpp.

add_library(mpi2gpu-fortran-services OBJECT FortranServices.cpp NamelistInput.cpp Statement.cpp
  StepChecker.cpp SystemCalls.cpp Units.cpp)
# Last, since that folder also has a cxxabi.h.
target_compile_options(mpi2gpu-fortran-services PRIVATE -idirafter ${LLVM_INCLUDE_DIR})
target_link_libraries(mpi2gpu-fortran-services PRIVATE Boost::context)
set_target_properties(mpi2gpu-fortran-services PROPERTIES UNITY_BUILD ON)

set(signal_error _ZN7Fortran7runtime2io14IoErrorHandler11SignalErrorEiPKcz)
target_compile_definitions(mpi2gpu-fortran-services PRIVATE MPI2GPU_SIGNAL_ERROR="${signal_error}")

set(wrapped access atexit close fstat ftruncate isatty lseek64 mkstemp open read stat unlink write
            ${signal_error})
list(TRANSFORM wrapped PREPEND -Wl,--wrap=)
set(objects $<TARGET_OBJECTS:mpi2gpu-fortran-services>)
set(output ${MPI2GPU_RESOURCE_DIR}/fortran-host.o)
add_custom_command(OUTPUT ${output}
  COMMAND ${CMAKE_CXX_COMPILER} -fuse-ld=lld -r -nostdlib -Wl,--strip-debug ${wrapped} ${objects}
          ${FLANG_RUNTIME} -o ${output}
  DEPENDS mpi2gpu-fortran-services ${objects} COMMAND_EXPAND_LISTS)
add_custom_target(mpi2gpu-fortran-host ALL DEPENDS ${output})
