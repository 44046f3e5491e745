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
