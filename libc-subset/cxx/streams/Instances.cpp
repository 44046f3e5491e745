// The stream templates that libc++'s headers expect to find instantiated, which
// saves every file of a program the time.

#include <fstream>
#include <sstream>

_LIBCPP_BEGIN_NAMESPACE_STD

template class basic_ios<char>;
template class basic_streambuf<char>;
template class basic_istream<char>;
template class basic_ostream<char>;
template class basic_iostream<char>;

template class basic_stringbuf<char>;
template class basic_istringstream<char>;
template class basic_ostringstream<char>;
template class basic_stringstream<char>;

template class basic_filebuf<char>;
template class basic_ifstream<char>;
template class basic_ofstream<char>;

template class basic_ios<wchar_t>;
template class basic_streambuf<wchar_t>;
template class basic_istream<wchar_t>;
template class basic_ostream<wchar_t>;

_LIBCPP_END_NAMESPACE_STD
