// The host trusts nothing in a request.

#include "ServicesTest.h"

#include <bit>
#include <cmath>
#include <random>

namespace mpi2gpu::host {
namespace {

using abi::LibcCall;
using abi::PrintRequest;

std::string printRequest(const std::string &Format,
                         const std::vector<uint64_t> &Arguments,
                         const std::vector<uint64_t> &Lengths = {},
                         const std::string &Strings = "",
                         int Descriptor = PrintRequest::ToReply) {
  std::string Request =
      bytesOf(PrintRequest{Descriptor, 0, uint32_t(Arguments.size()),
                           uint32_t(Lengths.size()), Format.size()});
  for (const auto &Words : {Arguments, Lengths})
    for (uint64_t Word : Words)
      Request += bytesOf(Word);
  return Request + Format + Strings;
}

TEST_F(ServicesTest, PrintsToTheReplyOrTheConsole) {
  EXPECT_EQ(send(0, LibcCall::Print, printRequest("%d %3s", {7, 0}, {2}, "ab")),
            5);
  EXPECT_EQ(Reply, "7  ab");
  EXPECT_EQ(send(0, LibcCall::Print, printRequest("%x", {255}, {}, "", 1)), 2);
  EXPECT_EQ(Reply, "");
  EXPECT_EQ(shown(), "ff");
}

TEST_F(ServicesTest, PrintsRealsAsTheHostsPrintfDoes) {
  std::mt19937_64 Random(1);
  constexpr double Special[] = {0.0,  -0.0,     0.5, 2.5, 999999.5,
                                1e-5, INFINITY, NAN, -NAN};
  for (size_t Round = 0; Round < 30000; ++Round) {
    double Value = Round < 1000 ? Special[Round % std::size(Special)]
                   : Round % 2
                       ? std::bit_cast<double>(Random())
                       : std::ldexp(int32_t(Random()), -int(Random() % 40));
    uint64_t Width = Random() % 30, Precision = Random() % 22 - 1;
    std::string Format = std::string("%*.*") + "efg"[Random() % 3];
    char Expected[512];
    std::snprintf(Expected, sizeof Expected, Format.c_str(), int(Width),
                  int(Precision), Value);
    send(0, LibcCall::Print,
         printRequest(Format,
                      {Width, Precision, std::bit_cast<uint64_t>(Value)}));
    ASSERT_EQ(Reply, Expected) << Format;
  }
}

TEST_F(ServicesTest, RefusesFormatsThatOutrunTheirArguments) {
  for (const char *Format :
       {"%d%d", "%2$d", "%*d", "%.*f", "%s", "%99999999999$d", "%"})
    EXPECT_EQ(send(0, LibcCall::Print, printRequest(Format, {1})), -EINVAL)
        << Format;
  EXPECT_EQ(send(0, LibcCall::Print, printRequest("%s", {1}, {3}, "ab")),
            -EINVAL);
  EXPECT_EQ(send(0, LibcCall::Print, printRequest("%99999999999d", {1})),
            -EOVERFLOW);
}

TEST_F(ServicesTest, NeverFollowsARanksPointer) {
  int Count = -1;
  auto Address = reinterpret_cast<uintptr_t>(&Count);
  EXPECT_EQ(send(0, LibcCall::Print, printRequest("a%n", {Address})), 1);
  EXPECT_EQ(Count, -1);
}

TEST_F(ServicesTest, RefusesEveryShortenedPrintRequest) {
  std::string Whole = printRequest("%s%d", {0, 1}, {2}, "ab");
  for (size_t Size = 0; Size < Whole.size(); ++Size)
    EXPECT_EQ(send(0, LibcCall::Print, Whole.substr(0, Size)), -EINVAL) << Size;
}

TEST_F(ServicesTest, AnswersRandomFormatsConsistently) {
  std::mt19937 Random(1);
  constexpr std::string_view Alphabet = "%%%%-0#1$*.lhLdsfcpnmy";
  for (int Round = 0; Round < 20000; ++Round) {
    std::string Format;
    for (unsigned Left = Random() % 7; Left > 0; --Left)
      Format += Alphabet[Random() % Alphabet.size()];
    int64_t Length = send(
        0, LibcCall::Print,
        printRequest(Format, {Random() % 200, 65}, {Random() % 9}, "abcde"));
    EXPECT_EQ(Reply.size(), size_t(std::max<int64_t>(Length, 0))) << Format;
  }
}

TEST_F(ServicesTest, RefusesMalformedCalls) {
  EXPECT_EQ(send(0, LibcCall::Read, "short"), -EINVAL);
  EXPECT_EQ(call(0, static_cast<LibcCall>(0xffff), {}), -ENOSYS);
  EXPECT_EQ(call(0, LibcCall::Access, {}, "unterminated"), -EFAULT);
  EXPECT_EQ(call(0, LibcCall::Rename, {}, path("only one")), -EFAULT);
  EXPECT_EQ(call(0, LibcCall::PrintTime, {}, "short"), -EINVAL);
  for (int64_t Descriptor : {-1L, 3L, (1L << 32) + 1, INT64_MIN})
    EXPECT_EQ(call(0, LibcCall::Write, {Descriptor, abi::AtPosition}, "x"),
              -EBADF);
  EXPECT_EQ(call(0, LibcCall::Duplicate, {1, INT32_MAX}), -EBADF);
  EXPECT_EQ(shown(), "");
}

} // namespace
} // namespace mpi2gpu::host
