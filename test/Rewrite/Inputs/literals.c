#include "show.h"
#include <inttypes.h>
#include <stddef.h>

static const char *pretty(void) { return __PRETTY_FUNCTION__; }
static const char *new(void) { return __func__; }

int main(void) {
  SHOW_TEXT(pretty());
  SHOW_TEXT(new());
  SHOW_TEXT(__func__);
  printf("%"PRId64"\n", INT64_C(1) << 40);

  const wchar_t *wide = L"wide" "r";
  wchar_t array[] = L"ab", exact[2] = L"cd";
  unsigned short narrow[] = u"é";
  unsigned *full = U"\U0001F600";
  SHOW(wide[4] + array[1] + exact[1] + narrow[0] + full[0] + u8"é"[0]);
  SHOW(sizeof array + sizeof L"x" + sizeof u'x' + sizeof L'x' + sizeof 'x');
  SHOW(U'a' - 98 > 0);
  SHOW('ab' + '\377');
}
