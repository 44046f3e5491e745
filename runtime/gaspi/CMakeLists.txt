mpi2gpu_rank_sources(gaspi SOURCES
  Atomics.cpp
  Collectives.cpp
  Configuration.cpp
  Groups.cpp
  Meeting.cpp
  Passive.cpp
  Process.cpp
  Queues.cpp
  Segments.cpp
  Statistics.cpp
  Transfers.cpp
  Utilities.cpp)

set_source_files_properties(Groups.cpp Process.cpp Segments.cpp PROPERTIES COMPILE_OPTIONS -Os)

# The profiling interface is the list of functions once more, under other names.
set(twins)
foreach(header ../include/GASPI.h ../include/GASPI_Ext.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(REGEX REPLACE "^[^#]+" "\n" text "${text}")
  string(REGEX REPLACE "(gaspi_[a-z_]+\\()" "p\\1" text "${text}")
  string(REPLACE "MPI2GPU_GASPI" "MPI2GPU_PGASPI" text "${text}")
  string(APPEND twins "${text}")
endforeach()
file(CONFIGURE OUTPUT ${MPI2GPU_RESOURCE_DIR}/include/PGASPI.h
     CONTENT "/* Generated from GASPI.h and GASPI_Ext.h. */\n${twins}" @ONLY)
