; RUN: run-link-pass unwinding %s | FileCheck %s --implicit-check-not='{{invoke|landingpad|personality|resume}}'

@_ZTI1A = external constant ptr
@_ZTV1A = constant { [4 x ptr] } { [4 x ptr] [ptr null, ptr @_ZTI1A, ptr @inFirstSlot, ptr @inSecondSlot] }

declare void @__mpi2gpu_raise(ptr) noreturn
declare i1 @__mpi2gpu_catches(ptr, ptr)
declare void @__mpi2gpu_uncaught(ptr)
declare i32 @personal(...)
declare void @cleanUp()

; What follows the throw is reached now.
; CHECK-LABEL: define i32 @throws(
; CHECK-NEXT:  call void @__mpi2gpu_raise
; CHECK-NEXT:  load ptr, ptr @__mpi2gpu_unwinding
; CHECK:       ret i32 poison
define noundef i32 @throws(ptr %p) noreturn {
  call void @__mpi2gpu_raise(ptr %p)
  unreachable
}

; C claims never to unwind, and lets exceptions through all the same.
; CHECK-LABEL: define void @inC(
; CHECK-NEXT:  call i32 @throws
; CHECK-NEXT:  load ptr, ptr @__mpi2gpu_unwinding
define void @inC(ptr %p) nounwind {
  call i32 @throws(ptr %p) nounwind
  ret void
}

; CHECK-LABEL: define void @inFirstSlot(
; CHECK:       @__mpi2gpu_unwinding
define void @inFirstSlot(ptr %this) "mpi2gpu-c++" {
  call void @inC(ptr %this)
  ret void
}

; No try block calls through this slot, so the check and the cleanup both go.
; CHECK-LABEL: define void @inSecondSlot(
; CHECK-NOT:   {{@__mpi2gpu|@cleanUp}}
; CHECK:       {{^[}]}}
define void @inSecondSlot(ptr %this) "mpi2gpu-c++" personality ptr @personal {
  invoke void @inC(ptr %this) to label %done unwind label %pad
pad:
  %landed = landingpad { ptr, i32 } cleanup
  call void @cleanUp()
  resume { ptr, i32 } %landed
done:
  ret void
}

; CHECK-LABEL: define i32 @catches(
; CHECK:       add i32 %{{.*}}, 1
; CHECK-NEXT:  store i32 %{{.*}}, ptr @__mpi2gpu_tries
; CHECK-NEXT:  call void %callee(
; CHECK:       add i32 %{{.*}}, -1
; CHECK:       call i1 @__mpi2gpu_catches(ptr %exception, ptr @_ZTI1A)
; CHECK:       call void @__mpi2gpu_raise(ptr %exception)
define i32 @catches(ptr %object) "mpi2gpu-c++" personality ptr @personal {
  %vtable = load ptr, ptr %object
  %callee = load ptr, ptr %vtable
  invoke void %callee(ptr %object) to label %done unwind label %pad
pad:
  %landed = landingpad { ptr, i32 } catch ptr @_ZTI1A
  ret i32 1
done:
  ret i32 0
}
