; RUN: run-link-pass gpu-atomics %s | llc -mcpu=sm_70 -mattr=+ptx73 | FileCheck %s --implicit-check-not=.sys

; CHECK-LABEL: ordered(
; CHECK: fence.sc.gpu
; CHECK: atom{{.*}}.add.u32
; CHECK-NEXT: fence.acq_rel.gpu
; CHECK: ld.acquire.gpu
define i32 @ordered(ptr %p) {
  atomicrmw add ptr %p, i32 1 seq_cst
  %seen = load atomic i32, ptr %p acquire, align 4
  ret i32 %seen
}

; CHECK-LABEL: keeps_subnormals(
; CHECK-NOT: fence
; CHECK: add.rn.f32
; CHECK: atom.relaxed.gpu.cas.b32
define float @keeps_subnormals(ptr %p, float %x) {
  %old = atomicrmw fadd ptr %p, float %x monotonic
  ret float %old
}
