; RUN: run-link-pass gpu-math %s | FileCheck %s

; CHECK: @by_pointer = global [3 x ptr] [ptr @__nv_erff, ptr @__nv_llround, ptr @math]
@by_pointer = global [3 x ptr] [ptr @erff, ptr @lround, ptr @sqrt]
declare float @erff(float)
declare i64 @lround(double)
declare double @sqrt(double)

; CHECK-LABEL: define void @uses
define void @uses(double %x, float %f, <2 x float> %v) {
; CHECK: call double @__nv_log(double %x)
  call double @llvm.log(double %x)
; CHECK-NEXT: call float @__nv_powf(float %f, float %f)
  call float @llvm.pow(float %f, float %f)
; CHECK-NEXT: call double @__nv_fmod(double %x, double 3.
  frem double %x, 3.0
; CHECK-NEXT: call double @llvm.floor
  call double @llvm.floor(double %x)
; CHECK-NEXT: call void @__nv_sincos(double %x, ptr %{{.*}}, ptr
  call { double, double } @llvm.sincos.f64(double %x)
; CHECK: call double @__nv_frexp(double %x, ptr
  call { double, i32 } @llvm.frexp.f64.i32(double %x)
; CHECK-COUNT-2: call float @__nv_expf
  call <2 x float> @llvm.exp(<2 x float> %v)
  ret void
}

; CHECK-LABEL: define internal double @math
; CHECK-NEXT: @llvm.sqrt.f64
