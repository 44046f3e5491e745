// What the headers that nvcc includes in every file have taken, as of CUDA 13
// and glibc 2.36. Only nvcc needs these lists: a name that is missing here makes
// no difference to mpi2gpu.

constexpr char HostMacros[] = R"(
ADJ_ESTERROR ADJ_FREQUENCY ADJ_MAXERROR ADJ_MICRO ADJ_NANO ADJ_OFFSET
ADJ_OFFSET_SINGLESHOT ADJ_OFFSET_SS_READ ADJ_SETOFFSET ADJ_STATUS ADJ_TAI
ADJ_TICK ADJ_TIMECONST AIO_PRIO_DELTA_MAX BC_BASE_MAX BC_DIM_MAX BC_SCALE_MAX
BC_STRING_MAX BIG_ENDIAN BOOL_MAX BOOL_WIDTH BUFSIZ BYTE_ORDER
CHARCLASS_NAME_MAX CHAR_BIT CHAR_MAX CHAR_MIN CHAR_WIDTH CLOCKS_PER_SEC
CLOCK_BOOTTIME CLOCK_BOOTTIME_ALARM CLOCK_MONOTONIC CLOCK_MONOTONIC_COARSE
CLOCK_MONOTONIC_RAW CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_REALTIME_ALARM
CLOCK_REALTIME_COARSE CLOCK_TAI CLOCK_THREAD_CPUTIME_ID COLL_WEIGHTS_MAX
CU_UUID_HAS_BEEN_DEFINED DELAYTIMER_MAX EOF EXIT_FAILURE EXIT_SUCCESS
EXPR_NEST_MAX FD_CLR FD_ISSET FD_SET FD_SETSIZE FD_ZERO FILENAME_MAX FOPEN_MAX
FP_ILOGB0 FP_ILOGBNAN FP_INFINITE FP_INT_DOWNWARD FP_INT_TONEAREST
FP_INT_TONEARESTFROMZERO FP_INT_TOWARDZERO FP_INT_UPWARD FP_LLOGB0 FP_LLOGBNAN
FP_NAN FP_NORMAL FP_SUBNORMAL FP_ZERO HOST_NAME_MAX HUGE_VAL HUGE_VALF HUGE_VALL
HUGE_VAL_F32 HUGE_VAL_F32X HUGE_VAL_F64 HUGE_VAL_F64X INFINITY INT_MAX INT_MIN
INT_WIDTH IOV_MAX LINE_MAX LITTLE_ENDIAN LLONG_MAX LLONG_MIN LLONG_WIDTH
LOGIN_NAME_MAX LONG_BIT LONG_LONG_MAX LONG_LONG_MIN LONG_MAX LONG_MIN LONG_WIDTH
L_ctermid L_cuserid L_tmpnam MATH_ERREXCEPT MATH_ERRNO MAXFLOAT MAX_CANON
MAX_INPUT MB_CUR_MAX MB_LEN_MAX MOD_CLKA MOD_CLKB MOD_ESTERROR MOD_FREQUENCY
MOD_MAXERROR MOD_MICRO MOD_NANO MOD_OFFSET MOD_STATUS MOD_TAI MOD_TIMECONST
MQ_PRIO_MAX M_1_PI M_1_PIf M_1_PIf32 M_1_PIf32x M_1_PIf64 M_1_PIf64x M_1_PIl
M_2_PI M_2_PIf M_2_PIf32 M_2_PIf32x M_2_PIf64 M_2_PIf64x M_2_PIl M_2_SQRTPI
M_2_SQRTPIf M_2_SQRTPIf32 M_2_SQRTPIf32x M_2_SQRTPIf64 M_2_SQRTPIf64x
M_2_SQRTPIl M_E M_Ef M_Ef32 M_Ef32x M_Ef64 M_Ef64x M_El M_LN10 M_LN10f M_LN10f32
M_LN10f32x M_LN10f64 M_LN10f64x M_LN10l M_LN2 M_LN2f M_LN2f32 M_LN2f32x M_LN2f64
M_LN2f64x M_LN2l M_LOG10E M_LOG10Ef M_LOG10Ef32 M_LOG10Ef32x M_LOG10Ef64
M_LOG10Ef64x M_LOG10El M_LOG2E M_LOG2Ef M_LOG2Ef32 M_LOG2Ef32x M_LOG2Ef64
M_LOG2Ef64x M_LOG2El M_PI M_PI_2 M_PI_2f M_PI_2f32 M_PI_2f32x M_PI_2f64
M_PI_2f64x M_PI_2l M_PI_4 M_PI_4f M_PI_4f32 M_PI_4f32x M_PI_4f64 M_PI_4f64x
M_PI_4l M_PIf M_PIf32 M_PIf32x M_PIf64 M_PIf64x M_PIl M_SQRT1_2 M_SQRT1_2f
M_SQRT1_2f32 M_SQRT1_2f32x M_SQRT1_2f64 M_SQRT1_2f64x M_SQRT1_2l M_SQRT2
M_SQRT2f M_SQRT2f32 M_SQRT2f32x M_SQRT2f64 M_SQRT2f64x M_SQRT2l NAME_MAX NAN
NFDBITS NGROUPS_MAX NL_ARGMAX NL_LANGMAX NL_MSGMAX NL_NMAX NL_SETMAX NL_TEXTMAX
NULL NZERO PATH_MAX PDP_ENDIAN PIPE_BUF PTHREAD_DESTRUCTOR_ITERATIONS
PTHREAD_KEYS_MAX PTHREAD_STACK_MIN P_tmpdir RAND_MAX RENAME_EXCHANGE
RENAME_NOREPLACE RENAME_WHITEOUT RE_DUP_MAX RTSIG_MAX SCHAR_MAX SCHAR_MIN
SCHAR_WIDTH SEEK_CUR SEEK_DATA SEEK_END SEEK_HOLE SEEK_SET SEM_VALUE_MAX
SHRT_MAX SHRT_MIN SHRT_WIDTH SNAN SNANF SNANF32 SNANF32X SNANF64 SNANF64X SNANL
SSIZE_MAX STA_CLK STA_CLOCKERR STA_DEL STA_FLL STA_FREQHOLD STA_INS STA_MODE
STA_NANO STA_PLL STA_PPSERROR STA_PPSFREQ STA_PPSJITTER STA_PPSSIGNAL
STA_PPSTIME STA_PPSWANDER STA_RONLY STA_UNSYNC TIMER_ABSTIME TIME_UTC TMP_MAX
TTY_NAME_MAX UCHAR_MAX UCHAR_WIDTH UINT_MAX UINT_WIDTH ULLONG_MAX ULLONG_WIDTH
ULONG_LONG_MAX ULONG_MAX ULONG_WIDTH USHRT_MAX USHRT_WIDTH WCONTINUED WEXITED
WEXITSTATUS WIFCONTINUED WIFEXITED WIFSIGNALED WIFSTOPPED WNOHANG WNOWAIT
WORD_BIT WSTOPPED WSTOPSIG WTERMSIG WUNTRACED XATTR_LIST_MAX XATTR_NAME_MAX
XATTR_SIZE_MAX __align__ __constant__ __forceinline__ __global__ __host__
__managed__ __shared__ alloca assert assert_perror be16toh be32toh be64toh
htobe16 htobe32 htobe64 htole16 htole32 htole64 isalnum_l isalpha_l isascii
isascii_l isblank_l iscntrl_l isdigit_l isgraph_l islower_l isprint_l ispunct_l
isspace_l issubnormal isupper_l isxdigit_l le16toh le32toh le64toh linux
math_errhandling offsetof stderr stdin stdout strdupa strndupa toascii toascii_l
unix
)";

/// Types, functions and variables of the global scope.
constexpr char HostNames[] = R"(
FILE a64l abort abs aligned_alloc all alloca any arc4random arc4random_buf
arc4random_uniform asctime asctime_r asprintf at_quick_exit atexit atof atoi
atol atoll atomicAdd atomicAdd_block atomicAdd_system atomicAnd atomicAnd_block
atomicAnd_system atomicCAS atomicCAS_block atomicCAS_system atomicDec
atomicDec_block atomicDec_system atomicExch atomicExch_block atomicExch_system
atomicInc atomicInc_block atomicInc_system atomicMax atomicMax_block
atomicMax_system atomicMin atomicMin_block atomicMin_system atomicOr
atomicOr_block atomicOr_system atomicSub atomicSub_block atomicSub_system
atomicXor atomicXor_block atomicXor_system ballot basename bcmp bcopy blkcnt64_t
blkcnt_t blksize_t blockDim blockIdx bsearch bzero caddr_t calloc
canonicalize_file_name char1 char2 char3 char4 clearenv clearerr
clearerr_unlocked clock clock64 clock_adjtime clock_getcpuclockid clock_getres
clock_gettime clock_nanosleep clock_settime clock_t clockid_t comparison_fn_t
cookie_close_function_t cookie_io_functions_t cookie_read_function_t
cookie_seek_function_t cookie_write_function_t cospi cospif ctermid ctime
ctime_r cuserid cyl_bessel_i0 cyl_bessel_i0f cyl_bessel_i1 cyl_bessel_i1f dadd
daddl daddr_t daylight ddivl delete dev_t dfmal difftime dim3 div div_t dmul
dmull double1 double2 double2int double2ll double2uint double2ull double3
double4 double4_16a double4_32a double_t dprintf drand48 drand48_data drand48_r
dsqrtl dsub dsubl dysize ecvt ecvt_r erand48 erand48_r erfcinv erfcinvf erfcx
erfcxf erfinv erfinvf exit explicit_bzero f32addf32x f32addf64 f32addf64x
f32divf32x f32divf64 f32divf64x f32fmaf32x f32fmaf64 f32fmaf64x f32mulf32x
f32mulf64 f32mulf64x f32sqrtf32x f32sqrtf64 f32sqrtf64x f32subf32x f32subf64
f32subf64x f32xaddf64 f32xaddf64x f32xdivf64 f32xdivf64x f32xfmaf64 f32xfmaf64x
f32xmulf64 f32xmulf64x f32xsqrtf64 f32xsqrtf64x f32xsubf64 f32xsubf64x
f64addf64x f64divf64x f64fmaf64x f64mulf64x f64sqrtf64x f64subf64x fadd faddl
fclose fcloseall fcvt fcvt_r fd_mask fd_set fdiv fdivide fdividef fdivl fdopen
feof feof_unlocked ferror ferror_unlocked fflush fflush_unlocked ffma ffmal ffs
ffsl ffsll fgetc fgetc_unlocked fgetpos fgetpos64 fgets fgets_unlocked fileno
fileno_unlocked float1 float2 float2double float3 float4 float_t flockfile
fmemopen fmul fmull fopen fopen64 fopencookie fpos64_t fpos_t fprintf fputc
fputc_unlocked fputs fputs_unlocked fread fread_unlocked free freopen freopen64
fsblkcnt64_t fsblkcnt_t fscanf fseek fseeko fseeko64 fsetpos fsetpos64
fsfilcnt64_t fsfilcnt_t fsid_t fsqrt fsqrtl fsub fsubl ftell ftello ftello64
ftrylockfile funlockfile fwrite fwrite_unlocked gcvt getc getc_unlocked getchar
getchar_unlocked getdate getdate_err getdate_r getdelim getenv getline
getloadavg getpt getsubopt getw gid_t gmtime gmtime_r grantpt gridDim id_t index
initstate initstate_r ino64_t ino_t int1 int16_t int2 int2double int3 int32_t
int4 int64_t int8_t isalnum isalnum_l isalpha isalpha_l isascii isblank
isblank_l iscanonical iscntrl iscntrl_l isctype isdigit isdigit_l iseqsig
isgraph isgraph_l isinff isinfl islower islower_l isnanf isnanl isprint
isprint_l ispunct ispunct_l issignaling isspace isspace_l isupper isupper_l
isxdigit isxdigit_l iszero itimerspec jrand48 jrand48_r key_t l64a labs lcong48
lcong48_r ldiv ldiv_t lgamma_r lgammaf32_r lgammaf32x_r lgammaf64_r lgammaf64x_r
lgammaf_r lgammal_r libraryPropertyType ll2double llabs lldiv lldiv_t llmax
llmin locale_t localtime localtime_r loff_t long1 long2 long3 long4 long4_16a
long4_32a longlong1 longlong2 longlong3 longlong4 longlong4_16a longlong4_32a
lrand48 lrand48_r make_char1 make_char2 make_char3 make_char4 make_cudaExtent
make_cudaPitchedPtr make_cudaPos make_double1 make_double2 make_double3
make_double4 make_double4_16a make_double4_32a make_float1 make_float2
make_float3 make_float4 make_int1 make_int2 make_int3 make_int4 make_long1
make_long2 make_long3 make_long4 make_long4_16a make_long4_32a make_longlong1
make_longlong2 make_longlong3 make_longlong4 make_longlong4_16a
make_longlong4_32a make_short1 make_short2 make_short3 make_short4 make_uchar1
make_uchar2 make_uchar3 make_uchar4 make_uint1 make_uint2 make_uint3 make_uint4
make_ulong1 make_ulong2 make_ulong3 make_ulong4 make_ulong4_16a make_ulong4_32a
make_ulonglong1 make_ulonglong2 make_ulonglong3 make_ulonglong4
make_ulonglong4_16a make_ulonglong4_32a make_ushort1 make_ushort2 make_ushort3
make_ushort4 malloc max max_align_t mblen mbstowcs mbtowc memccpy memchr memcmp
memcpy memfrob memmem memmove mempcpy memrchr memset min mkdtemp mkostemp
mkostemp64 mkostemps mkostemps64 mkstemp mkstemp64 mkstemps mkstemps64 mktemp
mktime mode_t mrand48 mrand48_r nanosleep new nlink_t norm norm3d norm3df norm4d
norm4df normcdf normcdff normcdfinv normcdfinvf normf nrand48 nrand48_r
nullptr_t obstack obstack_printf obstack_vprintf off64_t off_t on_exit
open_memstream pclose perror pid_t popen posix_memalign posix_openpt printf
pselect pthread_attr_t pthread_barrier_t pthread_barrierattr_t pthread_cond_t
pthread_condattr_t pthread_key_t pthread_mutex_t pthread_mutexattr_t
pthread_once_t pthread_rwlock_t pthread_rwlockattr_t pthread_spinlock_t
pthread_t ptrdiff_t ptsname ptsname_r putc putc_unlocked putchar
putchar_unlocked putenv puts putw qecvt qecvt_r qfcvt qfcvt_r qgcvt qsort
qsort_r quad_t quick_exit rand rand_r random random_data random_r rawmemchr
rcbrt rcbrtf realloc reallocarray realpath remove rename renameat renameat2
rewind rhypot rhypotf rindex rnorm rnorm3d rnorm3df rnorm4d rnorm4df rnormf
rpmatch rsqrt rsqrtf scanf secure_getenv seed48 seed48_r select setbuf setbuffer
setenv setlinebuf setstate setstate_r setvbuf short1 short2 short3 short4
sigabbrev_np sigdescr_np sigevent signgam sigset_t sincospi sincospif sinpi
sinpif size_t snprintf sprintf srand srand48 srand48_r srandom srandom_r sscanf
ssize_t std stderr stdin stdout stpcpy stpncpy strcasecmp strcasecmp_l
strcasestr strcat strchr strchrnul strcmp strcoll strcoll_l strcpy strcspn
strdup strerror strerror_l strerror_r strerrordesc_np strerrorname_np strfromd
strfromf strfromf32 strfromf32x strfromf64 strfromf64x strfroml strfry strftime
strftime_l strlen strncasecmp strncasecmp_l strncat strncmp strncpy strndup
strnlen strpbrk strptime strptime_l strrchr strsep strsignal strspn strstr
strtod strtod_l strtof strtof32 strtof32_l strtof32x strtof32x_l strtof64
strtof64_l strtof64x strtof64x_l strtof_l strtok strtok_r strtol strtol_l
strtold strtold_l strtoll strtoll_l strtoq strtoul strtoul_l strtoull strtoull_l
strtouq strverscmp strxfrm strxfrm_l surf1DLayeredread surf1DLayeredwrite
surf1Dread surf1Dwrite surf2DLayeredread surf2DLayeredwrite surf2Dread
surf2Dwrite surf3Dread surf3Dwrite surfCubemapLayeredread
surfCubemapLayeredwrite surfCubemapread surfCubemapwrite suseconds_t
syncthreads_and syncthreads_count syncthreads_or system tempnam tex1D tex1DGrad
tex1DLayered tex1DLayeredGrad tex1DLayeredLod tex1DLod tex1Dfetch tex2D
tex2DGrad tex2DLayered tex2DLayeredGrad tex2DLayeredLod tex2DLod tex2Dgather
tex3D tex3DGrad tex3DLod texCubemap texCubemapGrad texCubemapLayered
texCubemapLayeredGrad texCubemapLayeredLod texCubemapLod threadIdx time time_t
timegm timelocal timer_create timer_delete timer_getoverrun timer_gettime
timer_settime timer_t timespec timespec_get timespec_getres timeval timex
timezone tm tmpfile tmpfile64 tmpnam tmpnam_r toascii tolower tolower_l toupper
toupper_l tzname tzset u_char u_int u_int16_t u_int32_t u_int64_t u_int8_t
u_long u_quad_t u_short uchar1 uchar2 uchar3 uchar4 uid_t uint uint1 uint2
uint2double uint3 uint4 ull2double ullmax ullmin ulong ulong1 ulong2 ulong3
ulong4 ulong4_16a ulong4_32a ulonglong1 ulonglong2 ulonglong3 ulonglong4
ulonglong4_16a ulonglong4_32a umax umin ungetc unlockpt unsetenv useconds_t
ushort ushort1 ushort2 ushort3 ushort4 va_list valloc vasprintf vdprintf
vfprintf vfscanf vprintf vscanf vsnprintf vsprintf vsscanf warpSize wcstombs
wctomb
)";

/// Functions that also come with the suffix of each floating type.
constexpr char HostMathNames[] = R"(
acos acosh asin asinh atan atan2 atanh canonicalize cbrt ceil copysign cos cosh
drem erf erfc exp exp10 exp2 expm1 fabs fdim finite floor fma fmax fmaximum
fmaximum_mag fmaximum_mag_num fmaximum_num fmaxmag fmin fminimum fminimum_mag
fminimum_mag_num fminimum_num fminmag fmod frexp fromfp fromfpx gamma getpayload
hypot ilogb j0 j1 jn ldexp lgamma llogb llrint llround log log10 log1p log2 logb
lrint lround modf nan nearbyint nextafter nextdown nexttoward nextup pow
remainder remquo rint round roundeven scalb scalbln scalbn setpayload
setpayloadsig significand sin sincos sinh sqrt tan tanh tgamma totalorder
totalordermag trunc ufromfp ufromfpx y0 y1 yn
)";
