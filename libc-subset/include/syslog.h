/* The system's log, which a rank cannot write to. */

#ifndef _SYSLOG_H
#define _SYSLOG_H

#include <features.h>

#define LOG_EMERG 0
#define LOG_ALERT 1
#define LOG_CRIT 2
#define LOG_ERR 3
#define LOG_WARNING 4
#define LOG_NOTICE 5
#define LOG_INFO 6
#define LOG_DEBUG 7

#define LOG_PID 0x1
#define LOG_CONS 0x2
#define LOG_NDELAY 0x8
#define LOG_PERROR 0x20

#define LOG_USER 8
#define LOG_DAEMON 24
#define LOG_LOCAL0 128

__BEGIN_DECLS

void openlog(const char *, int, int) __MPI2GPU_NO_SERVICE;
void syslog(int, const char *, ...) __MPI2GPU_NO_SERVICE;
void closelog(void) __MPI2GPU_NO_SERVICE;

__END_DECLS

#endif
