#include "host/observe/Json.h"

#include <gtest/gtest.h>

using namespace mpi2gpu::host;

TEST(Json, KeepsEveryLengthOfCharacter) {
  for (std::string Text :
       {"a~ ", "\xC2\x80", "\xDF\xBF", "\xE0\xA0\x80", "\xED\x9F\xBF",
        "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF"})
    EXPECT_EQ(quoteForJson(Text), '"' + Text + '"');
}

TEST(Json, EscapesWhatWouldEndAString) {
  EXPECT_EQ(quoteForJson({"\"\\\n\0\x1F", 5}), R"("\"\\\n\u0000\u001f")");
}

TEST(Json, ReplacesEachByteOfWhatIsNoCharacter) {
  // Stray, cut short, too long, a surrogate, and beyond Unicode.
  for (std::string Text :
       {"\x80", "\xFF", "\xE2\x82", "\xC0\x80", "\xE0\x9F\xBF",
        "\xF0\x8F\xBF\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    std::string Replaced;
    for (size_t Count = 0; Count != Text.size(); ++Count)
      Replaced += "\xEF\xBF\xBD";
    EXPECT_EQ(quoteForJson(Text), '"' + Replaced + '"');
    EXPECT_EQ(quoteForJson(Text + 'a'), '"' + Replaced + "a\"");
  }
}
