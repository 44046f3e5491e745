; RUN: run-link-pass constructors %s | FileCheck %s --implicit-check-not=llvm.global_

%entry = type { i32, ptr, ptr }
@llvm.global_ctors = appending global [3 x %entry] [%entry { i32 65535, ptr @b, ptr null }, %entry { i32 65535, ptr @c, ptr null }, %entry { i32 101, ptr @a, ptr null }]
@llvm.global_dtors = appending global [2 x %entry] [%entry { i32 101, ptr @a, ptr null }, %entry { i32 65535, ptr @b, ptr null }]
declare void @a()
declare void @b()
declare void @c()

; CHECK-LABEL: define void @__mpi2gpu_run_constructors
; CHECK-NEXT: @a
; CHECK-NEXT: @b
; CHECK-NEXT: @c
; CHECK-LABEL: define void @__mpi2gpu_run_destructors
; CHECK-NEXT: @b
; CHECK-NEXT: @a
