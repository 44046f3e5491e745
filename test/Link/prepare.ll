; RUN: run-link-pass prepare %s | FileCheck %s --implicit-check-not=addrspace --implicit-check-not=externally_initialized --implicit-check-not=compiler.used

; CHECK-DAG: @table = constant [2 x i32]
@table = addrspace(4) externally_initialized constant [2 x i32] [i32 1, i32 2]
; CHECK-DAG: @class = common global i32 0
@mpi2gpu_class = weak addrspace(1) externally_initialized global i32 0
; CHECK-DAG: @mpi2gpu_own = global { float, [4 x i8] } { float 1.000000e+00, [4 x i8] zeroinitializer }
@mpi2gpu_mpi2gpu_own = global { float, [4 x i8] } { float 1.0, [4 x i8] undef }
; CHECK-DAG: @bytes = global [100 x i8] zeroinitializer, align 16
@bytes = global [100 x i8] zeroinitializer, align 1
@llvm.compiler.used = appending global [1 x ptr] [ptr addrspacecast (ptr addrspace(4) @table to ptr)], section "llvm.metadata"

declare ptr @__mpi2gpu_stack_mark()
declare ptr @__mpi2gpu_stack_allocate(i64, i64)
declare void @__mpi2gpu_stack_release(ptr)

; CHECK-LABEL: define void @main
; CHECK-NEXT: [[MARK:%.*]] = call ptr @llvm.stacksave
; CHECK-NEXT: alloca i8, i64 %size, align 64
; CHECK-NEXT: call void @llvm.stackrestore.p0(ptr [[MARK]])
define void @mpi2gpu_main(i64 %size) {
  %mark = call ptr @__mpi2gpu_stack_mark()
  %array = call ptr @__mpi2gpu_stack_allocate(i64 %size, i64 64)
  call void @__mpi2gpu_stack_release(ptr %mark)
  ret void
}
