mpi2gpu_rank_sources(core SOURCES
  Arithmetic.cpp
  Buffer.cpp
  Exchanges.cpp
  Group.cpp
  Mailbox.cpp
  MatchQueue.cpp
  Memory.cpp
  Progress.cpp
  Reductions.cpp
  Split.cpp
  Team.cpp)

set_source_files_properties(Group.cpp MatchQueue.cpp Split.cpp PROPERTIES COMPILE_OPTIONS -Os)
