# Language, warnings, and where the build puts things.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR NOT CMAKE_CXX_COMPILER_VERSION MATCHES "^22\\.")
  message(FATAL_ERROR "mpi2gpu must be built with Clang 22, not ${CMAKE_CXX_COMPILER}. "
                      "tools/quickstart.sh installs it.")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Assertions stay on: a toolchain that stops is better than one that miscompiles.
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
option(MPI2GPU_WERROR "Treat warnings as errors" ON)
if(MPI2GPU_WERROR)
  add_compile_options(-Werror)
endif()
add_link_options(-fuse-ld=lld)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Relative paths let checkouts share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${CCACHE})
endif()

# The tools find everything else relative to themselves, at ../lib/mpi2gpu.
set(MPI2GPU_BIN_DIR ${PROJECT_BINARY_DIR}/bin)
set(MPI2GPU_RESOURCE_DIR ${PROJECT_BINARY_DIR}/lib/mpi2gpu)
set(MPI2GPU_SHARE_DIR ${PROJECT_BINARY_DIR}/share)

# mpi2gpu_ship_headers(TARGET DESTINATION FILE...)
# Copies headers, with their folders below ./include, to DESTINATION in the resource folder.
function(mpi2gpu_ship_headers target destination)
  set(copies)
  foreach(header IN LISTS ARGN)
    set(from ${CMAKE_CURRENT_SOURCE_DIR}/include/${header})
    set(to ${MPI2GPU_RESOURCE_DIR}/${destination}/${header})
    add_custom_command(OUTPUT ${to} COMMAND ${CMAKE_COMMAND} -E copy ${from} ${to} DEPENDS ${from})
    list(APPEND copies ${to})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${copies})
endfunction()
