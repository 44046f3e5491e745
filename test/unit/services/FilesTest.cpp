// Ranks hold more files open than the process may, and cannot tell.

#include "ServicesTest.h"

#include <cstring>
#include <fcntl.h>
#include <random>
#include <sys/stat.h>
#include <unistd.h>

namespace mpi2gpu::host {
namespace {

using abi::LibcCall;

class FilesTest : public ServicesTest {
protected:
  static constexpr uint32_t Ranks = 4 * DescriptorLimit;
  /// Each rank's first file.
  static constexpr int File = 3;

  int64_t open(uint32_t Rank, const std::string &Name,
               int Flags = O_RDWR | abi::OpenCreate) {
    return call(Rank, LibcCall::Open, {Flags, 0600}, path(Name));
  }

  int64_t write(uint32_t Rank, const std::string &Data) {
    return call(Rank, LibcCall::Write, {File, abi::AtPosition}, Data);
  }

  std::string contentFor(uint32_t Rank) {
    int64_t Size = call(Rank, LibcCall::Read, {File, 0, INT64_MAX});
    return Size < 0 ? std::strerror(-Size) : Reply;
  }

  /// Opens enough files to push all others out.
  void crowd() {
    for (uint32_t Count = 0; Count < Ranks; ++Count)
      ASSERT_GE(open(Ranks, "crowd" + std::to_string(Count)), 0);
  }
};

TEST_F(FilesTest, RandomWritesReachTheirOwnFiles) {
  std::vector<std::string> Model(Ranks);
  for (uint32_t Rank = 0; Rank < Ranks; ++Rank)
    ASSERT_EQ(Rank % 4 ? open(Rank, std::to_string(Rank))
                       : call(Rank, LibcCall::OpenTemporary, {}),
              File);
  std::mt19937 Random(1);
  for (int Step = 0; Step < 2000; ++Step) {
    uint32_t Rank = Random() % Ranks;
    std::string Data = std::to_string(Random());
    ASSERT_EQ(write(Rank, Data), int64_t(Data.size()));
    Model[Rank] += Data;
  }
  for (uint32_t Rank = 0; Rank < Ranks; ++Rank)
    EXPECT_EQ(contentFor(Rank), Model[Rank]);
}

TEST_F(FilesTest, RanksShareARemovedFileWithOffsetsOfTheirOwn) {
  for (uint32_t Rank = 0; Rank < Ranks; ++Rank)
    ASSERT_EQ(open(Rank, "shared"), File);
  crowd();
  ASSERT_EQ(call(0, LibcCall::Unlink, {}, path("shared")), 0);
  crowd();
  write(0, "abcd");
  write(1, "x");
  write(0, "e");
  EXPECT_EQ(call(0, LibcCall::Close, {File}), 0);
  EXPECT_EQ(contentFor(Ranks - 1), "xbcde");
}

TEST_F(FilesTest, PiecesLeaveTheirGapsAndStopAtTheEnd) {
  auto Move = [&](LibcCall Call, const std::vector<abi::FilePiece> &Pieces,
                  const std::string &Data = "") {
    std::string Request;
    for (abi::FilePiece Piece : Pieces)
      Request += bytesOf(Piece);
    return call(0, Call, {File, int64_t(Pieces.size())}, Request + Data);
  };
  ASSERT_EQ(open(0, "file"), File);
  write(0, "........");
  EXPECT_EQ(Move(LibcCall::WritePieces, {{1, 2}, {6, 3}}, "abcde"), 5);
  EXPECT_EQ(Move(LibcCall::WritePieces, {{0, 1}, {3, 2}}, "xy"), -EINVAL);
  EXPECT_EQ(Move(LibcCall::WritePieces, {{0, 1}, {-1, 1}}, "xy"), -EINVAL);
  EXPECT_EQ(Move(LibcCall::ReadPieces, {{0, UINT64_MAX}}), -EINVAL);
  EXPECT_EQ(call(0, LibcCall::ReadPieces, {File, INT64_MAX}), -EINVAL);
  EXPECT_EQ(contentFor(0), ".ab...cde");
  EXPECT_EQ(Move(LibcCall::ReadPieces, {{1, 2}, {2, 1}, {7, 4}, {20, 1}}), 5);
  EXPECT_EQ(Reply, "abbde");
  EXPECT_EQ(Move(LibcCall::ReadPieces, {{8, 1}, {20, 1}, {0, 1}}), 1);
}

TEST_F(FilesTest, AnIdleFileSurvivesRenaming) {
  ASSERT_EQ(call(0, LibcCall::MakeDirectory, {0700}, path("old")), 0);
  for (uint32_t Rank = 0; Rank < 3; ++Rank) {
    ASSERT_EQ(open(Rank, "old/" + std::to_string(Rank)), File);
    write(Rank, std::to_string(Rank));
  }
  crowd();
  ASSERT_EQ(call(0, LibcCall::Rename, {}, path("old/0") + path("old/1")), 0);
  ASSERT_EQ(call(0, LibcCall::Rename, {}, path("old") + path("new")), 0);
  crowd();
  for (uint32_t Rank = 0; Rank < 3; ++Rank)
    EXPECT_EQ(contentFor(Rank), std::to_string(Rank));
}

TEST_F(FilesTest, AFileReplacedFromOutsideIsNotWritten) {
  ASSERT_EQ(open(0, "file"), File);
  crowd();
  ASSERT_EQ(std::rename(path("crowd0").c_str(), path("file").c_str()), 0);
  EXPECT_EQ(write(0, "x"), -ESTALE);
}

TEST_F(FilesTest, DescriptorsAreEachRanksOwn) {
  ASSERT_EQ(open(0, "file"), File);
  EXPECT_EQ(write(1, "x"), -EBADF);
  EXPECT_EQ(call(0, LibcCall::Duplicate, {File, STDOUT_FILENO}), STDOUT_FILENO);
  call(0, LibcCall::Write, {STDOUT_FILENO, abi::AtPosition}, "to the file");
  call(1, LibcCall::Write, {STDOUT_FILENO, abi::AtPosition}, "to the console");
  EXPECT_EQ(contentFor(0), "to the file");
  EXPECT_EQ(shown(), "to the console");
}

TEST_F(FilesTest, APipeNeverBlocksTheHost) {
  ASSERT_EQ(mkfifo(path("pipe").c_str(), 0600), 0);
  auto Read = [&] {
    return call(1, LibcCall::Read, {File, abi::AtPosition, 9});
  };
  EXPECT_EQ(open(0, "pipe", O_WRONLY), -abi::NotYet);
  ASSERT_EQ(open(1, "pipe", O_RDONLY), File);
  EXPECT_EQ(Read(), -abi::NotYet);
  ASSERT_EQ(open(0, "pipe", O_WRONLY), File);
  write(0, "abc");
  EXPECT_EQ(Read(), 3);
  call(0, LibcCall::Close, {File});
  EXPECT_EQ(Read(), 0);
}

} // namespace
} // namespace mpi2gpu::host
