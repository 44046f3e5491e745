#include "Hosts.h"
#include "host/Text.h"

#include <gtest/gtest.h>

using namespace mpi2gpu::launcher;
using namespace std::string_view_literals;
using mpi2gpu::host::concat;
using mpi2gpu::host::LaunchError;

static std::string show(const std::vector<Host> &Hosts) {
  std::string Text;
  for (const Host &Each : Hosts)
    Text += concat(Text.empty() ? "" : " ", Each.Name,
                   Each.Ranks ? concat(":", *Each.Ranks) : "");
  return Text;
}

static std::string readFile(std::string_view Text) {
  try {
    return show(parseHostFile(Text, "hosts"));
  } catch (const LaunchError &Failure) {
    std::string Message = Failure.what();
    return Message.substr(0, Message.find(';'));
  }
}

TEST(Hosts, EverySpellingOfAHostfileMeansTheSame) {
  for (std::string_view Text :
       {"a slots=4\nb.x\na slots=2\n"sv, "a:4\nb.x\na:2"sv,
        "a:4 ifhn=a-ib\r\nb.x\r\na:2 binding=user:0,1\r\n"sv,
        "# nodes\n\n  a\tslots = 4 max-slots=8 # big\nb.x // new\n\na cpu=2"sv,
        "\xef\xbb\xbf"
        "a max_slots=4\rb.x\ra\xc2\xa0Slots=2\r"sv,
        "a 4\nb.x\na : 2\n"sv,
        "\xff\xfe"
        "a\0:\0"
        "4\0\n\0b\0.\0x\0\n\0a\0:\0"
        "2\0"sv})
    EXPECT_EQ(readFile(Text), "a:4 b.x a:2") << Text;
  EXPECT_EQ(readFile("me@a\nb user=you"), "me@a you@b");
}

TEST(Hosts, ABadLineIsNamed) {
  EXPECT_EQ(readFile("a\r\n\r\nb slots=two"),
            "hosts:3: 'two' is not a whole number from 1 to 2147483647");
  EXPECT_EQ(readFile("a:0"),
            "hosts:1: '0' is not a whole number from 1 to 2147483647");
  EXPECT_EQ(readFile("a\nb slot=2"), "hosts:2: 'slot=2' is not known");
  EXPECT_EQ(readFile("a b"), "hosts:1: 'b' is not known");
  EXPECT_EQ(readFile("a:2 slots=3"), "hosts:1: it has two numbers of ranks");
  EXPECT_EQ(readFile("a,b"), "hosts:1: 'a,b' is not a host's name");
  EXPECT_EQ(readFile("-v"), "hosts:1: '-v' is not a host's name");
  EXPECT_EQ(readFile("a\0\x1b[m"sv),
            "hosts:1: 'a\\x00\\x1b[m' is not a host's name");
  EXPECT_EQ(readFile("# none\n"), "hosts names no host");
}

TEST(Hosts, AListKeepsItsOrderAndRepeats) {
  EXPECT_EQ(show(parseHostList("b:3, a,b,")), "b:3 a b");
  EXPECT_THROW(parseHostList("a:x"), LaunchError);
  EXPECT_THROW(parseHostList(","), LaunchError);
}

TEST(Hosts, SlurmsRangesAreExpanded) {
  EXPECT_EQ(show(parseNodeList("g[08-10,3],login,r[1-2]n[9-10]x")),
            "g08 g09 g10 g3 login r1n9x r1n10x r2n9x r2n10x");
  for (const char *Bad : {"g[3-1]", "g[1-", "g[a]", "g]", "g[1-]"})
    EXPECT_THROW(parseNodeList(Bad), LaunchError) << Bad;
  std::string Nested;
  while (Nested.size() < 120'000)
    Nested += "[1]";
  EXPECT_THROW(parseNodeList(Nested), LaunchError);
  EXPECT_THROW(parseNodeList(std::string(120'000, 'a')), LaunchError);
}

TEST(Hosts, RanksAreDivided) {
  auto Divide = [](std::string_view List, uint32_t Ranks) {
    return show(divideRanks(parseHostList(List), Ranks));
  };
  EXPECT_EQ(Divide("a,b,c", 8), "a:3 b:3 c:2");
  EXPECT_EQ(Divide("a,b,c", 2), "a:1 b:1");
  EXPECT_EQ(Divide("a,b:1,c", 8), "a:4 b:1 c:3");
  EXPECT_EQ(Divide("a:4,b:4,c:4", 6), "a:4 b:2");
  EXPECT_EQ(Divide("a:1,b:3", 4096), "a:1024 b:3072");
  EXPECT_EQ(Divide("a:1,b:2000000000", INT32_MAX), "a:1 b:2147483646");
}
