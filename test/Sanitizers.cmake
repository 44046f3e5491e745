# With MPI2GPU_SANITIZE, the target `sanitized` is the host's code and its tests under ASan and UBSan.
# tools/sanitize.sh builds and runs it.

set(sanitizers -fsanitize=address,undefined)
# ASan knows nothing of fibers, so frames must stay on their stacks. The last line makes the targets
# alike enough to share precompiled headers, which with -O0 take most of the time out of this build.
set(options
    ${sanitizers} -fno-sanitize-recover=all -fsanitize=fuzzer-no-link -D_GLIBCXX_ASSERTIONS
    -fsanitize-address-use-after-return=never -O0 -gline-tables-only
    -fPIC -fno-math-errno -ffp-contract=off -fvisibility=default)

set(headers <algorithm> <atomic> <charconv> <chrono> <condition_variable> <deque> <functional> <map> <memory>
            <mutex> <optional> <ranges> <set> <span> <string> <thread> <unordered_map> <vector>)
set(test_headers ${headers} <random> <gtest/gtest.h>)
file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
foreach(list headers test_headers)
  add_library(mpi2gpu-${list} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/Empty.cpp)
  target_precompile_headers(mpi2gpu-${list} PRIVATE ${${list}})
  target_compile_options(mpi2gpu-${list} PRIVATE ${options})
endforeach()
find_package(GTest REQUIRED)
target_link_libraries(mpi2gpu-test_headers PRIVATE GTest::gtest)

set(folders runtime/host lib/Simulator launcher test/fuzz test/unit/host test/unit/services
            test/unit/Simulator)
list(TRANSFORM folders PREPEND ${PROJECT_SOURCE_DIR}/)
set(targets mpi2gpu-planner)
while(folders)
  list(POP_FRONT folders folder)
  get_directory_property(own DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  get_directory_property(below DIRECTORY ${folder} SUBDIRECTORIES)
  list(APPEND targets ${own})
  list(APPEND folders ${below})
endwhile()

foreach(target IN LISTS targets)
  get_target_property(type ${target} TYPE)
  get_target_property(folder ${target} SOURCE_DIR)
  if(type MATCHES "UTILITY|INTERFACE")
    continue()
  endif()
  target_compile_options(${target} PRIVATE ${options})
  if(folder MATCHES "/test/unit/")
    target_precompile_headers(${target} REUSE_FROM mpi2gpu-test_headers)
  elseif(NOT target MATCHES "^(mpi2gpu-planner|fuzz-units)$") # These have no exceptions.
    target_precompile_headers(${target} REUSE_FROM mpi2gpu-headers)
  endif()
  # ASan intercepts exceptions in the shared libstdc++, and its own functions are the executable's.
  get_property(linking TARGET ${target} PROPERTY LINK_OPTIONS)
  list(REMOVE_ITEM linking -static-libstdc++ LINKER:--no-undefined)
  set_property(TARGET ${target} PROPERTY LINK_OPTIONS ${linking} ${sanitizers})
endforeach()

add_custom_target(sanitized)
add_dependencies(sanitized ${targets})
