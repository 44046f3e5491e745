; RUN: run-link-pass rank-stack %s | FileCheck %s

; The deepest chain is @big, of 4000 bytes, calling @escapes, of 16.
; CHECK: ; rank stack 4016, recursive 1, dynamic 1

@__mpi2gpu_stack = global [5 x i64] zeroinitializer
@published = global ptr null
declare void @__mpi2gpu_stack_overflow()

define void @fill(ptr %out) {
  store i32 1, ptr %out
  ret void
}

define void @publish(ptr %buffer) {
  store ptr %buffer, ptr @published
  ret void
}

define void @forward(ptr %buffer) {
  %second = getelementptr i8, ptr %buffer, i64 1
  call void @publish(ptr %second)
  ret void
}

; CHECK-LABEL: define void @stays_local
; CHECK-NEXT: alloca i32
; CHECK-NEXT: call void @fill
; CHECK-NEXT: ret void
define void @stays_local() {
  %n = alloca i32
  call void @fill(ptr %n)
  ret void
}

; CHECK-LABEL: define void @escapes
; CHECK-NOT: alloca
; CHECK: [[SAVED:%.*]] = load ptr, ptr @__mpi2gpu_stack
; CHECK: icmp ult i64 %{{.*}}, 16
; CHECK: call void @__mpi2gpu_stack_overflow()
; CHECK: %frame = getelementptr i8, ptr %{{.*}}, i64 -16
; CHECK: store ptr %frame, ptr @__mpi2gpu_stack
; CHECK-NOT: lifetime
; CHECK: call void @forward
; CHECK-NEXT: store ptr [[SAVED]], ptr @__mpi2gpu_stack
define void @escapes() {
  %n = alloca i32
  call void @llvm.lifetime.start(ptr %n)
  call void @forward(ptr %n)
  ret void
}

; CHECK-LABEL: define void @atomic
; CHECK-NOT: alloca
; CHECK: atomicrmw
define void @atomic() {
  %n = alloca i32
  atomicrmw add ptr %n, i32 1 monotonic
  ret void
}

; CHECK-LABEL: define void @big
; CHECK-NOT: alloca
; CHECK: i64 -4000
define void @big() {
  %array = alloca [1000 x i32]
  call void @fill(ptr %array)
  call void @escapes()
  ret void
}

; CHECK-LABEL: define void @aligned
; CHECK: @llvm.ptrmask{{.*}}, i64 -256)
define void @aligned() {
  %n = alloca i32, align 256
  call void @publish(ptr %n)
  ret void
}

; CHECK-LABEL: define void @by_value
; CHECK: @llvm.memcpy{{.*}}(ptr align 4 [[COPY:%[^,]*]], ptr align 4 %pair, i64 8
; CHECK: call void @publish(ptr [[COPY]])
define void @by_value(ptr byval([2 x i32]) align 4 %pair) {
  call void @publish(ptr %pair)
  ret void
}

; CHECK-LABEL: define void @variable_length
; CHECK-NOT: {{alloca|stacksave}}
; CHECK: mul i64 %count, 8
; CHECK: call void @__mpi2gpu_stack_overflow()
; CHECK: call void @fill(ptr %frame)
; CHECK-NEXT: store ptr %top{{.*}}, ptr @__mpi2gpu_stack
; CHECK-NEXT: store ptr %top, ptr @__mpi2gpu_stack
define void @variable_length(i64 %count) {
  %mark = call ptr @llvm.stacksave()
  %array = alloca double, i64 %count
  call void @fill(ptr %array)
  call void @llvm.stackrestore(ptr %mark)
  ret void
}

@callback = global ptr @recurs_indirectly

; CHECK-LABEL: define i8 @recurs_indirectly
; CHECK: %here = alloca i8
; CHECK: icmp ult i64 %{{.*}}, %limit
; CHECK: call void @__mpi2gpu_stack_overflow()
define i8 @recurs_indirectly() {
  %next = load ptr, ptr @callback
  %result = call i8 %next()
  ret i8 %result
}
