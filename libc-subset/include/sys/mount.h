/* Programs include this for statfs, which BSD declares here. */

#ifndef _SYS_MOUNT_H
#define _SYS_MOUNT_H

#include <fcntl.h>
#include <sys/ioctl.h>

#endif
