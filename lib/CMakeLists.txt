# Headers are named from here ("Link/Linker.h"), and the contracts with the runtime as "abi/...".
include_directories(${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/runtime)

add_subdirectory(CommandLine)
add_subdirectory(Rewrite)
add_subdirectory(Link)
add_subdirectory(Driver)
add_subdirectory(Simulator)
