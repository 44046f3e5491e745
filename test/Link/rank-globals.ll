; RUN: run-link-pass rank-globals %s | FileCheck %s --implicit-check-not=@count --implicit-check-not=@big --implicit-check-not=@self

; CHECK: ; size 4064, alignment 64

@__mpi2gpu_globals_image = external constant [4 x i64]
declare ptr @__mpi2gpu_rank_globals()

@big = internal global [1000 x i32] zeroinitializer, align 64
@count = internal global i32 7, align 4
; These two are constant, but differ between ranks.
@pointer = internal constant ptr getelementptr (i8, ptr @big, i64 12)
@holder = internal constant { i32, ptr, ptr } { i32 5, ptr @pointer, ptr @table }
; PTX cannot express this one.
@self = internal constant ptr @self

; CHECK: @table = internal constant
; CHECK: @everyones = internal global
@table = internal constant [2 x i32] [i32 1, i32 2]
@everyones = internal global i32 0, section ".mpi2gpu.shared"

; count at 0, self at 8, pointer at 16, holder at 32, big at 64.
; CHECK: @__mpi2gpu_initial_values = {{.*}} <{ i32 7, [4 x i8] zeroinitializer, ptr null, ptr null, [8 x i8] zeroinitializer, { i32, ptr, ptr } { i32 5, ptr null, ptr @table } }>
; CHECK: @__mpi2gpu_relocations = {{.*}} [i64 8, i64 8, i64 16, i64 76, i64 40, i64 16]

; CHECK-LABEL: define i32 @direct
; CHECK-NEXT: %globals = call ptr @__mpi2gpu_rank_globals()
; CHECK: load i32, ptr %count
; CHECK: %big = getelementptr inbounds i8, ptr %globals, i64 64
; CHECK: getelementptr i8, ptr %big, i64 8
; CHECK: store i32 1, ptr @everyones
define i32 @direct() {
  %old = load i32, ptr @count
  store i32 %old, ptr getelementptr (i8, ptr @big, i64 8)
  store i32 1, ptr @everyones
  ret i32 %old
}

; CHECK-LABEL: define ptr @two_edges_from_one_block
; CHECK: phi ptr [ %holder, %entry ], [ %holder, %entry ], [ @table, %other ]
define ptr @two_edges_from_one_block(i32 %choice) {
entry:
  switch i32 %choice, label %other [i32 0, label %join  i32 1, label %join]
other:
  br label %join
join:
  %chosen = phi ptr [ @holder, %entry ], [ @holder, %entry ], [ @table, %other ]
  ret ptr %chosen
}
