// What the standard streams read and write through. It holds no characters, so
// they mix with printf and scanf in order.

#ifndef MPI2GPU_CXX_STREAMS_STDIOBUFFER_H
#define MPI2GPU_CXX_STREAMS_STDIOBUFFER_H

#include <cstdio>
#include <streambuf>

namespace mpi2gpu::cxx {

template <typename Char> class StdioBuffer : public std::basic_streambuf<Char> {
protected:
  using Traits = std::char_traits<Char>;
  using Code = Traits::int_type;

  int sync() override { return fflush(*File); }
  std::streampos seekoff(std::streamoff Offset, std::ios_base::seekdir From,
                         std::ios_base::openmode) override {
    static_assert(std::ios_base::cur == SEEK_CUR &&
                  std::ios_base::end == SEEK_END);
    return fseek(*File, Offset, From) == 0 ? ftell(*File) : -1;
  }
  std::streampos seekpos(std::streampos To,
                         std::ios_base::openmode Mode) override {
    return StdioBuffer::seekoff(To, std::ios_base::beg, Mode);
  }

  /// `stdin`, `stdout` or `stderr`, which a program may assign to.
  FILE **File;
  /// What was read last, if it can be put back, or the end of the file.
  Code Latest;
};

// Two classes, so that a program which only prints links no code for input.
template <typename Char> class StdioOutput final : public StdioBuffer<Char> {
  using typename StdioBuffer<Char>::Code;

  Code overflow(Code One) override;
  std::streamsize xsputn(const Char *Text, std::streamsize Count) override;
};

template <typename Char> class StdioInput final : public StdioBuffer<Char> {
  using typename StdioBuffer<Char>::Code;

  Code underflow() override;
  Code uflow() override;
  Code pbackfail(Code One) override;
  std::streamsize xsgetn(Char *Text, std::streamsize Count) override;
};

} // namespace mpi2gpu::cxx

#endif
