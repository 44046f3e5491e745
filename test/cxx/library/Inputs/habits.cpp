// C++98, with the includes that libstdc++ lets a program get away with.
#include <stdexcept>

static std::string twice(const std::string &text) { return text + text; }

#include <complex.h>
#include <fstream>
#include <functional>
#include <algorithm>
#include <iostream>
#include <memory>
#include <sstream>
#include <strstream>
#include <vector>

int main() {
  std::auto_ptr<std::ostringstream> line(new std::ostringstream);
  *line << twice("so ") << std::bind2nd(std::minus<int>(), 1)(3) << creal(csqrt(-4 + 0 * I) * I);
  const std::vector<bool> bits(1, true);
  printf("%s %d %d\n", line->str().c_str(), bits[0], atoi("5"));

  char fixed[8];
  std::ostrstream bounded(fixed, sizeof fixed);
  bounded << 1234 << std::ends;
  std::cout << fixed << bounded.pcount() << !(bounded << 5678) << '\n';
  std::strstream growing;
  for (int index = 0; index < 100; ++index)
    growing << index << ' ';
  int first, later;
  growing >> first;
  growing.seekg(200) >> later;
  std::istrstream("7 8") >> first;
  std::cout << first << ' ' << later << ' ' << growing.tellp() << std::endl;

  // Nothing closes this file.
  std::cout.rdbuf((new std::ofstream("log"))->rdbuf());
  std::cout << "left in the buffer\n";
}
