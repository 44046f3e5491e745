find_package(GTest REQUIRED)

# mpi2gpu_unit_test(NAME SOURCES FILE... [LIBRARIES TARGET...])
function(mpi2gpu_unit_test name)
  cmake_parse_arguments(arg "" "" "SOURCES;LIBRARIES" ${ARGN})
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/runtime)
  target_link_libraries(${name} PRIVATE GTest::gtest_main ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

add_subdirectory(host)
add_subdirectory(services)
add_subdirectory(Simulator)
