include_directories(${PROJECT_SOURCE_DIR}/runtime)
# All of this is linked into users' executables, which keep only what they use.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-ffunction-sections -fdata-sections)

add_subdirectory(network)
add_subdirectory(services)
if(MPI2GPU_FORTRAN)
  add_subdirectory(fortran)
endif()

add_library(mpi2gpu-job-options OBJECT JobOptions.cpp gpu/Models.cpp)
target_sources(mpi2gpu-job-options INTERFACE $<TARGET_OBJECTS:mpi2gpu-planner>)
target_include_directories(mpi2gpu-job-options PUBLIC ${PROJECT_SOURCE_DIR}/runtime)

add_library(mpi2gpu-host STATIC
  Console.cpp
  DryRun.cpp
  Job.cpp
  JobEnding.cpp
  LeftoverSummary.cpp
  Main.cpp
  RankRanges.cpp
  StartupData.cpp
  cpu/Backtrace.cpp
  cpu/Copy.cpp
  cpu/CpuDevice.cpp
  cpu/Crash.cpp
  cpu/Debugger.cpp
  cpu/Memory.cpp
  cpu/Scheduler.cpp
  cpu/Worker.cpp
  cpu/WorkerWitness.cpp
  gpu/CudaLibrary.cpp
  gpu/FaultText.cpp
  gpu/GpuDevice.cpp
  gpu/GpuDryRun.cpp
  gpu/GpuJob.cpp
  gpu/LaunchPlan.cpp
  gpu/MemoryPlan.cpp
  gpu/Placement.cpp
  gpu/PortCall.cpp
  gpu/PortServer.cpp
  gpu/Profile.cpp
  gpu/RollCaller.cpp
  gpu/Routes.cpp
  observe/Json.cpp
  observe/Observer.cpp
  observe/Recording.cpp
  observe/Summary.cpp
  observe/Timeline.cpp
  watch/Census.cpp
  watch/Cycle.cpp
  watch/Places.cpp
  watch/Watchdog.cpp)
target_link_libraries(mpi2gpu-host
  PRIVATE mpi2gpu-job-options mpi2gpu-network mpi2gpu-services PUBLIC Boost::context Threads::Threads)
set_target_properties(mpi2gpu-host PROPERTIES ARCHIVE_OUTPUT_DIRECTORY ${MPI2GPU_RESOURCE_DIR})

get_target_property(boost_context Boost::context LOCATION)
if(boost_context MATCHES "\\.a$")
  configure_file(${boost_context} ${MPI2GPU_RESOURCE_DIR}/libboost_context.a COPYONLY)
else()
  # A linker script stands in for the archive.
  file(CONFIGURE OUTPUT ${MPI2GPU_RESOURCE_DIR}/libboost_context.a CONTENT "INPUT(\"${boost_context}\")\n")
endif()
