mpi2gpu_rank_sources(core SOURCES
  AccessLock.cpp
  Agenda.cpp
  Arithmetic.cpp
  AtomicUpdate.cpp
  Buffer.cpp
  Directory.cpp
  Exchanges.cpp
  GlobalMemory.cpp
  Group.cpp
  Leaders.cpp
  Mailbox.cpp
  MatchQueue.cpp
  Memory.cpp
  Notifications.cpp
  Numbers.cpp
  Progress.cpp
  Reductions.cpp
  Region.cpp
  Split.cpp
  Spread.cpp
  Tally.cpp
  Team.cpp
  TeamHome.cpp
  WatchedMemory.cpp
  far/Courier.cpp
  far/Requests.cpp
  far/Messages.cpp)

set_source_files_properties(Agenda.cpp Group.cpp Leaders.cpp MatchQueue.cpp Split.cpp Spread.cpp
                            TeamHome.cpp PROPERTIES COMPILE_OPTIONS -Os)
