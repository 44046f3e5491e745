mpi2gpu_rank_sources(core SOURCES
  AccessLock.cpp
  Arithmetic.cpp
  Buffer.cpp
  Exchanges.cpp
  GlobalMemory.cpp
  Group.cpp
  Mailbox.cpp
  MatchQueue.cpp
  Memory.cpp
  Progress.cpp
  Reductions.cpp
  Region.cpp
  Split.cpp
  Tally.cpp
  Team.cpp)

set_source_files_properties(Group.cpp MatchQueue.cpp Split.cpp PROPERTIES COMPILE_OPTIONS -Os)
