/* Controlling devices, which programs do to learn the width of the terminal. */

#ifndef _SYS_IOCTL_H
#define _SYS_IOCTL_H

#include <features.h>

#define TIOCGWINSZ 0x5413
#define FIONREAD 0x541B

struct winsize {
  unsigned short ws_row;
  unsigned short ws_col;
  unsigned short ws_xpixel;
  unsigned short ws_ypixel;
};

__BEGIN_DECLS

int ioctl(int, unsigned long, ...) __MPI2GPU_UNSUPPORTED(
    "a rank cannot control a device; this call will fail with ENOSYS");

__END_DECLS

#endif
