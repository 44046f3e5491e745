add_subdirectory(planner)

# Every link compiles what its program reaches, so what runs once for a plan is kept small.
set(linking Instructions.cpp Linker.cpp Planning.cpp)
set_source_files_properties(${linking} Arguments.cpp PROPERTIES COMPILE_OPTIONS -Oz)

mpi2gpu_rank_sources(plan SOURCES Activity.cpp Arguments.cpp Execution.cpp Program.cpp Trigger.cpp
                     ${linking})
