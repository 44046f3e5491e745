; RUN: run-link-pass gpu-memory %s | FileCheck %s

; CHECK-LABEL: define void @copies
define void @copies(ptr %to, ptr %from, i64 %size) {
; CHECK-NEXT: @llvm.memcpy
  call void @llvm.memcpy(ptr align 8 %to, ptr align 8 %from, i64 64, i1 false)
; CHECK-NEXT: @memcpy(ptr %to, ptr %from, i64 64)
  call void @llvm.memcpy(ptr align 8 %to, ptr %from, i64 64, i1 false)
; CHECK-NEXT: @memmove(ptr %to, ptr %from, i64 %size)
  call void @llvm.memmove(ptr %to, ptr %from, i64 %size, i1 false)
; CHECK-NEXT: @memset(ptr %to, i32 255, i64 128)
  call void @llvm.memset(ptr align 16 %to, i8 -1, i64 128, i1 false)
  ret void
}
