option(MPI2GPU_SANITIZE "Build the host code with ASan and UBSan, for tools/sanitize.sh" OFF)

add_subdirectory(bench/simulator)
add_subdirectory(fuzz)
add_subdirectory(unit)

if(TARGET mca_coll_pnbc)
  add_executable(planbench bench/planbench.c)
  target_link_libraries(planbench PRIVATE pnbc MPI::MPI_C m)
endif()

add_executable(run-link-pass support/run-link-pass.cpp)
target_include_directories(run-link-pass PRIVATE ${PROJECT_SOURCE_DIR}/lib ${PROJECT_SOURCE_DIR}/runtime)
target_link_libraries(run-link-pass PRIVATE mpi2gpu-link)

find_program(LIT NAMES lit lit-22 HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
set_tests_properties(lit PROPERTIES TIMEOUT 3000)

if(MPI2GPU_SANITIZE)
  include(Sanitizers.cmake)
endif()
