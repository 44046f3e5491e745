/* Raw system calls, of which programs mostly want one. */

#ifndef _SYS_SYSCALL_H
#define _SYS_SYSCALL_H

#define SYS_gettid 186
#define __NR_gettid SYS_gettid

#endif
