// The predefined datatypes. A `long double` is a `double` on every device.

#ifndef MPI2GPU_MPI_PREDEFINEDTYPES_H
#define MPI2GPU_MPI_PREDEFINEDTYPES_H

/// TYPE(name after MPI_, description), in the terms of Datatype.cpp.
#define MPI2GPU_PREDEFINED_TYPES(TYPE)                                         \
  TYPE(CHAR, integer<char>())                                                  \
  TYPE(SIGNED_CHAR, integer<int8_t>())                                         \
  TYPE(INT8_T, integer<int8_t>())                                              \
  TYPE(INTEGER1, integer<int8_t>())                                            \
  TYPE(UNSIGNED_CHAR, integer<uint8_t>())                                      \
  TYPE(UINT8_T, integer<uint8_t>())                                            \
  TYPE(BYTE, integer<uint8_t>())                                               \
  TYPE(SHORT, integer<int16_t>())                                              \
  TYPE(INT16_T, integer<int16_t>())                                            \
  TYPE(INTEGER2, integer<int16_t>())                                           \
  TYPE(UNSIGNED_SHORT, integer<uint16_t>())                                    \
  TYPE(UINT16_T, integer<uint16_t>())                                          \
  TYPE(INT, integer<int32_t>())                                                \
  TYPE(INT32_T, integer<int32_t>())                                            \
  TYPE(INTEGER, integer<int32_t>())                                            \
  TYPE(INTEGER4, integer<int32_t>())                                           \
  TYPE(UNSIGNED, integer<uint32_t>())                                          \
  TYPE(UINT32_T, integer<uint32_t>())                                          \
  TYPE(LONG, integer<int64_t>())                                               \
  TYPE(LONG_LONG, integer<int64_t>())                                          \
  TYPE(INT64_T, integer<int64_t>())                                            \
  TYPE(INTEGER8, integer<int64_t>())                                           \
  TYPE(AINT, integer<int64_t>())                                               \
  TYPE(COUNT, integer<int64_t>())                                              \
  TYPE(OFFSET, integer<int64_t>())                                             \
  TYPE(UNSIGNED_LONG, integer<uint64_t>())                                     \
  TYPE(UNSIGNED_LONG_LONG, integer<uint64_t>())                                \
  TYPE(UINT64_T, integer<uint64_t>())                                          \
  TYPE(FLOAT, real(4))                                                         \
  TYPE(REAL, real(4))                                                          \
  TYPE(REAL4, real(4))                                                         \
  TYPE(DOUBLE, real(8))                                                        \
  TYPE(LONG_DOUBLE, real(8))                                                   \
  TYPE(DOUBLE_PRECISION, real(8))                                              \
  TYPE(REAL8, real(8))                                                         \
  TYPE(C_BOOL, logical(1))                                                     \
  TYPE(CXX_BOOL, logical(1))                                                   \
  TYPE(LOGICAL1, logical(1))                                                   \
  TYPE(LOGICAL2, logical(2))                                                   \
  TYPE(LOGICAL, logical(4))                                                    \
  TYPE(LOGICAL4, logical(4))                                                   \
  TYPE(LOGICAL8, logical(8))                                                   \
  TYPE(C_FLOAT_COMPLEX, complex(4))                                            \
  TYPE(CXX_FLOAT_COMPLEX, complex(4))                                          \
  TYPE(COMPLEX, complex(4))                                                    \
  TYPE(COMPLEX8, complex(4))                                                   \
  TYPE(C_DOUBLE_COMPLEX, complex(8))                                           \
  TYPE(CXX_DOUBLE_COMPLEX, complex(8))                                         \
  TYPE(C_LONG_DOUBLE_COMPLEX, complex(8))                                      \
  TYPE(CXX_LONG_DOUBLE_COMPLEX, complex(8))                                    \
  TYPE(DOUBLE_COMPLEX, complex(8))                                             \
  TYPE(COMPLEX16, complex(8))                                                  \
  TYPE(FLOAT_INT, located(Float, Int))                                         \
  TYPE(DOUBLE_INT, located(Double, Int))                                       \
  TYPE(LONG_DOUBLE_INT, located(Double, Int))                                  \
  TYPE(LONG_INT, located(Long, Int))                                           \
  TYPE(SHORT_INT, located(Short, Int))                                         \
  TYPE(2INT, located(Int, Int))                                                \
  TYPE(2INTEGER, located(Int, Int))                                            \
  TYPE(2REAL, located(Float, Float))                                           \
  TYPE(2DOUBLE_PRECISION, located(Double, Double))                             \
  TYPE(PACKED, opaque(1))                                                      \
  TYPE(CHARACTER, opaque(1))                                                   \
  TYPE(WCHAR, opaque(4))                                                       \
  TYPE(LB, opaque(0))                                                          \
  TYPE(UB, opaque(0))

#endif
