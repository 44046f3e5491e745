; RUN: run-link-pass cells %s | FileCheck %s --implicit-check-not=@pair --implicit-check-not=@scale

declare ptr @__mpi2gpu_rank_cells()
declare void @use(ptr)

@pair = internal global { i32, i32, [100 x i64], ptr } zeroinitializer
@scale = internal global double 2.0

; Someone could see the addresses of these, or they are not a rank's own.
; CHECK: @passed =
; CHECK: @stored =
; CHECK: @held =
; CHECK: @indexed =
; CHECK: @straddled =
; CHECK: @atomic =
; CHECK: @shared =
@passed = internal global i32 0
@stored = internal global i32 0
@held = internal global i32 0
@holder = internal constant ptr @held
@indexed = internal global [2 x i32] zeroinitializer
@straddled = internal global [2 x i64] zeroinitializer
@atomic = internal global i32 0
@shared = internal global i32 0, section ".mpi2gpu.shared"
; Its initial value is no number.
; CHECK: @text =
@text = internal global ptr @holder

; Only the words that are used take a row.
; CHECK-LABEL: define void @words
; CHECK: %cells = call ptr @__mpi2gpu_rank_cells()
; CHECK: [[SECOND:%.+]] = getelementptr inbounds i8, ptr %cells, i64 [[#HALF:]]
; CHECK: store i32 1, ptr [[SECOND]], align 4
; CHECK: [[LAST:%.+]] = getelementptr inbounds i8, ptr %cells, i64 {{256|512}}
; CHECK: store ptr %p, ptr [[LAST]], align 8
; CHECK: [[FIRST:%.+]] = getelementptr inbounds i8, ptr %cells, i64 [[#HALF-4]]
; CHECK: store volatile i32 2, ptr [[FIRST]], align 8
define void @words(ptr %p) {
  store i32 1, ptr getelementptr (i8, ptr @pair, i64 4)
  %last = getelementptr i8, ptr @pair, i64 808
  store ptr %p, ptr %last
  store volatile i32 2, ptr @pair
  ret void
}

; The most used comes first. It is kept XORed with the bits of 2.0.
; CHECK-LABEL: define void @initial
; CHECK: getelementptr inbounds i8, ptr %cells, i64 0
; CHECK: load double
; CHECK: xor i64 {{.*}}, 4611686018427387904
; CHECK: fmul
; CHECK: xor i64 {{.*}}, 4611686018427387904
; CHECK: store double
define void @initial() {
  %old = load double, ptr @scale
  %new = fmul double %old, %old
  store double %new, ptr @scale
  ret void
}

; CHECK-LABEL: define void @left
; CHECK-NOT: %cells
define void @left(ptr %p, i64 %i) {
  call void @use(ptr @passed)
  store ptr @stored, ptr %p
  store i32 1, ptr @held
  %element = getelementptr i32, ptr @indexed, i64 %i
  store i32 1, ptr %element
  store i64 1, ptr getelementptr (i8, ptr @straddled, i64 4), align 4
  store atomic i32 1, ptr @atomic release, align 4
  store i32 1, ptr @shared
  store ptr null, ptr @text
  ret void
}
