mpi2gpu_rank_sources(acp PGAS SOURCES
  Access.cpp
  Arrays.cpp
  BasicLayer.cpp
  Channels.cpp
  HashTables.cpp
  Lists.cpp
  Segments.cpp
  Setup.cpp)

# Their time goes to the accesses that they call.
set_source_files_properties(Arrays.cpp HashTables.cpp Lists.cpp Setup.cpp
                            PROPERTIES COMPILE_OPTIONS -Os)
