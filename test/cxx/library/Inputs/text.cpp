#include "show.h"

#include <algorithm>
#include <any>
#include <array>
#include <charconv>
#include <climits>
#include <cmath>
#include <codecvt>
#include <cstring>
#include <cxxabi.h>
#include <deque>
#include <functional>
#include <iomanip>
#include <locale>
#include <map>
#include <memory>
#include <optional>
#include <regex>
#include <system_error>
#include <unordered_map>
#include <variant>
#include <vector>

using namespace std;

struct Continental : numpunct<char> {
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  string do_grouping() const override { return "\3\2"; }
  string do_truename() const override { return "ja"; }
};

struct Own : locale::facet {
  static locale::id id;
  ~Own() { puts("facet released"); }
};
locale::id Own::id;

static void writeNumbers() {
  const ios::fmtflags none{};
  for (auto form : {ios::dec, ios::hex | ios::fixed, ios::oct | ios::scientific, ios::floatfield})
    for (auto marks : {none, ios::showbase | ios::showpoint, ios::showpos | ios::uppercase | ios::showbase})
      for (auto side : {none, ios::left, ios::internal}) {
        ostringstream line;
        line.flags(form | marks | side);
        line.fill('*');
        auto put = [&](auto... values) { ((line << setw(13) << values << ' '), ...); };
        put(0, -42, 42u, short(-2), LONG_MIN, true, (void *)0, (void *)0xab, 0.0, -1.5f, 1e-7, HUGE_VAL);
        puts(line.str().c_str());
      }
  SHOW(fixed << 1e60 << ' ' << setprecision(0) << 2.5 << ' ' << setprecision(-1) << 2.5 << defaultfloat << ' ' << setprecision(0) << 25.0);
  SHOW(boolalpha << setw(7) << true << left << setw(7) << false << '|' << quoted("a\"b"));
  SHOW((out << (const char *)nullptr, out.clear(out.bad() ? ios::goodbit : ios::failbit), "null is bad"));
}

template <class T> static void readAs(ostream &line, const char *text, ios::fmtflags flags, const locale &where) {
  istringstream in(text);
  in.flags(flags | ios::skipws);
  in.imbue(where);
  T value{};
  in >> value;
  line << ' ' << value << (in.fail() ? "F" : "") << (in.eof() ? "E" : "") << '@' << in.rdbuf()->in_avail() * !in.eof();
}

static void read(const char *text, const locale &where) {
  ostringstream line;
  for (auto base : {ios::dec, ios::hex, ios::fmtflags{}})
    readAs<long>(line, text, base, where);
  readAs<int>(line, text, ios::oct, where);
  readAs<unsigned short>(line, text, ios::dec, where);
  readAs<double>(line, text, ios::dec, where);
  readAs<float>(line, text, ios::dec, where);
  readAs<bool>(line, text, ios::dec, where);
  readAs<bool>(line, text, ios::boolalpha, where);
  printf("[%s]%s\n", text, line.str().c_str());
}

static void locales() {
  for (auto *text : {"", "1", " 12abc", "-7", "+", "+-1", "0x1F", "0x", "019", "00x1", "1.5f", ".5.", "1e", "1e+3e", "1.D3", "e5", "inf", "1e99", "1e999", "1e-999",
                     "70000", "-9223372036854775808", "99999999999999999999", "1,5", "true", "truer", "fals"})
    read(text, locale::classic());
  locale abroad(locale(), new Continental);
  for (auto *text : {"12.34.567,5", "1.234", "12.34", ".123", "1..234", "123.456.789", "ja"})
    read(text, abroad);
  SHOW((out.imbue(abroad), -123456789) << ' ' << fixed << 1234567.25 << ' ' << boolalpha << true << hex << showbase << ' ' << 0x12345);
  SHOW(abroad.name() << locale("C").name() << has_facet<Own>(abroad) << has_facet<Continental>(abroad) << has_facet<Continental>(locale()) << has_facet<ctype<wchar_t>>(abroad));
  THROWN(use_facet<Own>(abroad));
  locale earlier = locale::global(abroad);
  SHOW(1000.5 << (earlier == locale::classic()));
  locale::global(earlier);
  SHOW(use_facet<numpunct<char>>(locale(abroad, earlier, locale::numeric)).decimal_point() << use_facet<numpunct<char>>(locale(earlier, abroad, locale::all)).decimal_point());
  SHOW(has_facet<Own>(locale(abroad, new Own)));

  Digest classes;
  auto &types = use_facet<ctype<char>>(earlier);
  for (int code = 0; code < 256; ++code)
    for (auto mask : {types.space, types.print, types.cntrl, types.upper, types.lower, types.alpha, types.digit, types.punct, types.xdigit, types.blank, types.graph})
      classes.add(types.is(mask, code) + 2 * types.toupper(code) + 512 * types.tolower(code));
  SHOW(classes.value);

  tm time{};
  istringstream("2024 Feb 29 13:05") >> get_time(&time, "%Y %b %d %H:%M");
  SHOW(put_time(&time, "%F %R %B") << ' ' << put_money(12345));
  wstringstream wide;
  wide << L"w " << setw(6) << 2.5 << ' ' << to_wstring(7);
  wstring_convert<codecvt_utf8_utf16<char16_t>, char16_t> utf16;
  wstring_convert<codecvt_utf8<wchar_t>> utf32;
  u16string units = utf16.from_bytes("aé€\U0001F600");
  SHOW(utf32.to_bytes(wide.str()) << units.size() << utf16.to_bytes(units) << utf32.from_bytes("é€")[1] + 0);
}

static void streamState() {
  ostringstream fresh, other;
  for (ios *standard : initializer_list<ios *>{&cin, &cout, &cerr, &clog})
    SHOW(((standard->flags() & ~ios::unitbuf) == fresh.flags()) << bool(standard->flags() & ios::unitbuf) << standard->precision() << standard->width() << standard->fill()
         << standard->good() << (standard->tie() == &cout) << bool(dynamic_cast<ostream *>(standard)) << (standard->getloc() == locale()));
  cout << "in ";
  printf("step ");
  cout << 3 << endl;
  int number = 5;
  SHOW(bool(cin >> number) << cin.eof() << number);

  int index = ios::xalloc();
  fresh.iword(index) = 9;
  fresh.register_callback([](ios::event event, ios_base &stream, int at) { printf("event %d %ld\n", event, stream.iword(at)); }, index);
  other.copyfmt(fresh << hex);
  ostringstream moved(std::move(other));
  moved << 255;
  SHOW(moved.str() << moved.iword(index) << moved.pword(index + 3));
  THROWN(moved.exceptions(ios::failbit), moved.setstate(ios::failbit));
}

template <class Real, class... How> static string chars(Real value, How... how) {
  char text[400];
  return {text, to_chars(text, end(text), value, how...).ptr};
}

static void conversions() {
  SHOW(to_string(LONG_MIN) << to_string(~0ul) << to_string(0) << to_string(-2.5f) << to_string(1e300).size());
  size_t used = 0;
  SHOW(stoi(" -0x1fz", &used, 0) << ' ' << used << ' ' << stod("1e3x") << ' ' << stoul("-1") << ' ' << stof(L"2.5"));
  for (double value : {0.0, -0.1, 100.0, 123456.0, 1234567.0, 1e-4, 1.5e-5, 1e22, 1e23, 0x1p-44, 1 / 3.0, 0x1p70, -HUGE_VAL})
    SHOW(chars(value) << ' ' << chars(float(value)) << ' ' << chars(value, chars_format::fixed) << ' ' << chars(value, chars_format::scientific) << ' '
         << chars(value, chars_format::general) << ' ' << chars(value, chars_format::hex) << ' ' << chars(value, chars_format::general, 3));
  for (auto *text : {"1.5e2x", "+1", " 1", "-.5", "1e", "0x10", "-infinite", "1e999", "1.8p1", "e"})
    for (auto format : {chars_format::general, chars_format::fixed, chars_format::scientific, chars_format::hex}) {
      double value = 7;
      auto [stop, error] = from_chars(text, text + strlen(text), value, format);
      SHOW(text << ' ' << stop - text << ' ' << int(error) << ' ' << (error == errc{} ? value : 0));
    }

  smatch found;
  string line = "pair_style lj/cut 2.5\nnext";
  SHOW(regex_search(line, found, regex(R"((\w+)[[:space:]]+([^ ]+)\s(.*))")) << found[1] << '|' << found[3] << '|'
       << regex_replace(line, regex("[[:upper:]]{4}[[.underscore.]]", regex::icase), "-").substr(0, 6));
}

static void errors() {
  THROWN(vector<int>(3).at(5));
  THROWN(array<int, 2>().at(2));
  THROWN(deque<int>(1).at(4));
  THROWN(string("ab").at(2));
  THROWN(string("ab").substr(3));
  THROWN(string(getenv("NOT SET")));
  THROWN(map<int, int>().at(1));
  THROWN(unordered_map<int, int>().at(1));
  THROWN(stoi("x"));
  THROWN(stoi("3000000000"));
  THROWN(stod("1e999"));
  THROWN(function<void()>()());
  THROWN(optional<int>().value());
  THROWN(any_cast<int>(any()));
  THROWN(get<1>(variant<int, char>()));
  THROWN(shared_ptr<int>(weak_ptr<int>()));
  THROWN(throw system_error(ENOENT, system_category(), "open"));
  THROWN(throw system_error(make_error_code(errc::timed_out)));
  SHOW((error_code(EACCES, system_category()) == errc::permission_denied) << error_code(io_errc::stream));

  for (auto *type : {&typeid(unsigned long), &typeid(const char *), &typeid(Own[2]), &typeid(out_of_range)}) {
    int status;
    char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, &status);
    SHOW(type->name() << ' ' << name << status);
    free(name);
  }
}

int main() {
  writeNumbers();
  locales();
  streamState();
  conversions();
  errors();
}
