# Code that runs inside ranks is built as LLVM bitcode, once for each target, and joined into the
# libraries that the link step draws on:
#
#   runtime-cpu.bc, runtime-gpu.bc   the platform layer, MPI and libc-subset
#   cxx-cpu.bc, cxx-gpu.bc           the C++ library, which C programs do not load
#   pgas-cpu.bc, pgas-gpu.bc         OpenSHMEM and ACP, which only their users load
#   fortran-cpu.bc, fortran-gpu.bc   Fortran's library and MPI bindings, if there is Flang
#   builtins-gpu.bc                  stateless functions that the CPU takes from the host's libc

set(rank_options
    -emit-llvm -O2 -g0 -nostdlibinc -fno-builtin -fno-exceptions -fno-rtti -fno-threadsafe-statics
    -fno-strict-aliasing -fno-math-errno -ffp-contract=off -fno-stack-protector
    -Wglobal-constructors -Wexit-time-destructors)
set(rank_options_cpu -fPIE "SHELL:-Xclang -mlong-double-64")
set(rank_options_gpu --target=nvptx64-nvidia-cuda -march=sm_70 --cuda-feature=+ptx73 -nogpulib
    -Wno-unknown-cuda-version -Wno-unused-command-line-argument)

# mpi2gpu_rank_sources(NAME [BUILTINS | PGAS | CXX | FORTRAN] [SOURCES FILE...] [CPU FILE...] [GPU FILE...])
function(mpi2gpu_rank_sources name)
  cmake_parse_arguments(arg "BUILTINS;PGAS;CXX;FORTRAN" "" "SOURCES;CPU;GPU" ${ARGN})
  set(library runtime)
  set(targets cpu gpu)
  if(arg_BUILTINS)
    set(library builtins)
    set(targets gpu)
  elseif(arg_PGAS)
    set(library pgas)
  elseif(arg_CXX)
    set(library cxx)
  elseif(arg_FORTRAN)
    set(library fortran)
  endif()
  foreach(target IN LISTS targets)
    string(TOUPPER ${target} key)
    set(objects mpi2gpu-${name}-${target})
    add_library(${objects} OBJECT ${arg_SOURCES} ${arg_${key}})
    target_compile_options(${objects} PRIVATE ${rank_options} ${rank_options_${target}})
    target_include_directories(${objects} PRIVATE ${PROJECT_SOURCE_DIR}/runtime
                               ${PROJECT_SOURCE_DIR}/runtime/include ${CMAKE_CURRENT_SOURCE_DIR})
    set_property(GLOBAL APPEND PROPERTY MPI2GPU_${library}-${target} ${objects})
  endforeach()
endfunction()

function(mpi2gpu_link_rank_libraries)
  set(outputs)
  foreach(library runtime-cpu runtime-gpu pgas-cpu pgas-gpu cxx-cpu cxx-gpu fortran-cpu fortran-gpu
                  builtins-gpu)
    get_property(parts GLOBAL PROPERTY MPI2GPU_${library})
    if(NOT parts)
      continue()
    endif()
    list(TRANSFORM parts REPLACE "(.+)" "$<TARGET_OBJECTS:\\1>" OUTPUT_VARIABLE objects)
    set(output ${MPI2GPU_RESOURCE_DIR}/${library}.bc)
    add_custom_command(OUTPUT ${output} COMMAND ${LLVM_LINK} ${objects} -o ${output}
                       DEPENDS ${parts} ${objects} COMMAND_EXPAND_LISTS)
    list(APPEND outputs ${output})
  endforeach()
  file(MAKE_DIRECTORY ${MPI2GPU_RESOURCE_DIR})
  add_custom_target(mpi2gpu-rank-libraries ALL DEPENDS ${outputs})
endfunction()
