; RUN: run-link-pass indirect-calls %s | FileCheck %s

@table = global [4 x ptr] [ptr @exact, ptr @returns_int, ptr @unrelated, ptr @of_the_runtime]

define void @exact(ptr %p) {
  ret void
}
define i32 @returns_int(ptr %p) {
  ret i32 1
}
define void @unrelated(double %x) {
  ret void
}
define void @of_the_runtime() "mpi2gpu-never-cast" {
  ret void
}

; CHECK-LABEL: define void @caller
; CHECK-NEXT: call void @__mpi2gpu_dispatch(ptr null, ptr %callback)
define void @caller(ptr %callback) {
  call void %callback(ptr null)
  ret void
}

; CHECK-LABEL: define void @virtual_call_of_the_runtime
; CHECK-NEXT: call void %method(ptr null)
define void @virtual_call_of_the_runtime(ptr %method) {
  call void %method(ptr null) "mpi2gpu-never-cast"
  ret void
}

; CHECK-LABEL: define internal void @__mpi2gpu_dispatch
; CHECK-NEXT: icmp eq ptr %1, @returns_int
; CHECK: call i32 @returns_int(ptr %0)
; CHECK-NOT: icmp
; CHECK: call void %1(ptr %0)
