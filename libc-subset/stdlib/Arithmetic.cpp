#include <inttypes.h>
#include <netinet/in.h>
#include <stdlib.h>
#include <strings.h>

/// The most negative value is its own magnitude.
static uint64_t magnitude(int64_t Value) {
  return Value < 0 ? 0 - uint64_t(Value) : Value;
}

int abs(int Value) { return magnitude(Value); }
long labs(long Value) { return magnitude(Value); }
long long llabs(long long Value) { return magnitude(Value); }
intmax_t imaxabs(intmax_t Value) { return magnitude(Value); }

div_t div(int A, int B) { return {A / B, A % B}; }
ldiv_t ldiv(long A, long B) { return {A / B, A % B}; }
lldiv_t lldiv(long long A, long long B) { return {A / B, A % B}; }
imaxdiv_t imaxdiv(intmax_t A, intmax_t B) { return {A / B, A % B}; }

int ffs(int Bits) { return __builtin_ffs(Bits); }
int ffsl(long Bits) { return __builtin_ffsl(Bits); }
int ffsll(long long Bits) { return __builtin_ffsll(Bits); }

uint32_t htonl(uint32_t Value) { return __builtin_bswap32(Value); }
uint32_t ntohl(uint32_t Value) { return __builtin_bswap32(Value); }
uint16_t htons(uint16_t Value) { return __builtin_bswap16(Value); }
uint16_t ntohs(uint16_t Value) { return __builtin_bswap16(Value); }
