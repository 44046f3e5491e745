; RUN: run-link-pass call-signatures %s | FileCheck %s

define i64 @mixed(double %x, i64 %n, ptr %p) {
  ret i64 %n
}
define void @nothing() {
  ret void
}
define i32 @variadic(ptr %format, ...) {
  ret i32 0
}

; CHECK-LABEL: define i32 @caller
define i32 @caller(ptr %text) {
; CHECK-NEXT: [[WIDE:%.*]] = call i64 @mixed(double 2.000000e+00, i64 -3, ptr null)
; CHECK-NEXT: [[NARROW:%.*]] = trunc i64 [[WIDE]] to i32
  %a = call i32 @mixed(i32 -3, double 2.0)
; CHECK-NEXT: call void @nothing()
  %b = call i32 @nothing(i32 1, ptr %text)
; CHECK-NEXT: call i32 (ptr, ...) @variadic(ptr %text, double 1.000000e+00, i32 [[NARROW]])
  call void @variadic(ptr %text, double 1.0, i32 %a)
; CHECK-NEXT: ret i32 0
  ret i32 %b
}
