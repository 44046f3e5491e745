#include "ServicesTest.h"

#include <filesystem>

namespace mpi2gpu::host {

static std::string Shown;

Console::Console(uint32_t RankCount, bool Tagged)
    : Alone(RankCount == 1), Tagged(Tagged) {}
void Console::showUnfinished(uint32_t) {}
int Console::write(uint32_t, int, std::string_view Text) {
  Shown += Text;
  return 0;
}

std::string &ServicesTest::shown() { return Shown; }

void ServicesTest::SetUp() {
  Shown.clear();
  Folder = testing::TempDir() + "services-XXXXXX";
  ASSERT_TRUE(mkdtemp(Folder.data()));
  ASSERT_EQ(getrlimit(RLIMIT_NOFILE, &OriginalLimit), 0);
  rlimit Lower{DescriptorLimit, OriginalLimit.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &Lower), 0);
  Services = LibcServices::create(Terminal);
}

void ServicesTest::TearDown() {
  Services->finish();
  setrlimit(RLIMIT_NOFILE, &OriginalLimit);
  std::filesystem::remove_all(Folder);
}

int64_t ServicesTest::send(uint32_t Rank, abi::LibcCall Call,
                           const std::string &Request) {
  Reply.clear();
  abi::HostReply Answer =
      Services->serve(Rank, static_cast<abi::HostCall>(Call), Request, Reply);
  return Answer.Error ? -Answer.Error : Answer.Value;
}

int64_t ServicesTest::call(uint32_t Rank, abi::LibcCall Call,
                           abi::LibcNumbers Numbers, const std::string &Data) {
  return send(Rank, Call, bytesOf(Numbers) + Data);
}

std::string ServicesTest::path(const std::string &Name) const {
  return Folder + '/' + Name + '\0';
}

} // namespace mpi2gpu::host
