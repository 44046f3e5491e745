// Wide strings.

#include <stdint.h>
#include <string.h>
#include <wchar.h>

wchar_t *wmemcpy(wchar_t *To, const wchar_t *From, size_t Count) {
  return static_cast<wchar_t *>(memcpy(To, From, Count * sizeof *To));
}

wchar_t *wmemmove(wchar_t *To, const wchar_t *From, size_t Count) {
  return static_cast<wchar_t *>(memmove(To, From, Count * sizeof *To));
}

wchar_t *wmemset(wchar_t *To, wchar_t Value, size_t Count) {
  while (Count)
    To[--Count] = Value;
  return To;
}

wchar_t *wmemchr(const wchar_t *Text, wchar_t Wanted, size_t Count) {
  for (; Count; --Count, ++Text)
    if (*Text == Wanted)
      return const_cast<wchar_t *>(Text);
  return nullptr;
}

int wmemcmp(const wchar_t *A, const wchar_t *B, size_t Count) {
  for (; Count; --Count, ++A, ++B)
    if (*A != *B)
      return *A < *B ? -1 : 1;
  return 0;
}

int wcsncmp(const wchar_t *A, const wchar_t *B, size_t Limit) {
  for (; Limit > 1 && *A && *A == *B; --Limit, ++A)
    ++B;
  return wmemcmp(A, B, Limit != 0);
}

int wcscmp(const wchar_t *A, const wchar_t *B) {
  return wcsncmp(A, B, SIZE_MAX);
}

wchar_t *wcscpy(wchar_t *To, const wchar_t *From) {
  return wmemcpy(To, From, wcslen(From) + 1);
}

wchar_t *wcsncpy(wchar_t *To, const wchar_t *From, size_t Count) {
  for (size_t Index = 0; Index < Count; ++Index)
    To[Index] = *From ? *From++ : L'\0';
  return To;
}

wchar_t *wcscat(wchar_t *To, const wchar_t *From) {
  wcscpy(To + wcslen(To), From);
  return To;
}

wchar_t *wcschr(const wchar_t *Text, wchar_t Wanted) {
  return wmemchr(Text, Wanted, wcslen(Text) + 1);
}

wchar_t *wcsrchr(const wchar_t *Text, wchar_t Wanted) {
  for (size_t Index = wcslen(Text) + 1; Index--;)
    if (Text[Index] == Wanted)
      return const_cast<wchar_t *>(Text + Index);
  return nullptr;
}

wchar_t *wcsncat(wchar_t *To, const wchar_t *From, size_t Limit) {
  wchar_t *End = To + wcslen(To);
  for (; Limit && *From; --Limit)
    *End++ = *From++;
  *End = L'\0';
  return To;
}

static size_t spanOf(const wchar_t *Text, const wchar_t *Set, bool Inside) {
  size_t Length = 0;
  while (Text[Length] && (wcschr(Set, Text[Length]) != nullptr) == Inside)
    ++Length;
  return Length;
}

size_t wcsspn(const wchar_t *Text, const wchar_t *Set) {
  return spanOf(Text, Set, true);
}
size_t wcscspn(const wchar_t *Text, const wchar_t *Set) {
  return spanOf(Text, Set, false);
}

wchar_t *wcspbrk(const wchar_t *Text, const wchar_t *Set) {
  Text += wcscspn(Text, Set);
  return *Text ? const_cast<wchar_t *>(Text) : nullptr;
}

wchar_t *wcsstr(const wchar_t *Text, const wchar_t *Wanted) {
  for (size_t Length = wcslen(Wanted); wcsncmp(Text, Wanted, Length) != 0;
       ++Text)
    if (!*Text)
      return nullptr;
  return const_cast<wchar_t *>(Text);
}

wchar_t *wcstok(wchar_t *Text, const wchar_t *Separators, wchar_t **Rest) {
  Text = Text ? Text : *Rest;
  if (!Text)
    return nullptr;
  Text += wcsspn(Text, Separators);
  *Rest = wcspbrk(Text, Separators);
  if (*Rest)
    *(*Rest)++ = L'\0';
  return *Text ? Text : nullptr;
}

int wcscoll(const wchar_t *A, const wchar_t *B) { return wcscmp(A, B); }

size_t wcsxfrm(wchar_t *To, const wchar_t *From, size_t Capacity) {
  size_t Length = wcslen(From);
  wmemcpy(To, From, Length < Capacity ? Length + 1 : Capacity);
  return Length;
}
