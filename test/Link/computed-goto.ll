; RUN: run-link-pass computed-goto %s | FileCheck %s --implicit-check-not=blockaddress

; CHECK: @labels = constant [2 x ptr] [ptr inttoptr (i64 2 to ptr), ptr inttoptr (i64 1 to ptr)]
@labels = constant [2 x ptr] [ptr blockaddress(@run, %stop), ptr blockaddress(@run, %step)]

; CHECK: switch i64 %{{.*}}, label %bad.label [
; CHECK-NEXT: i64 1, label %step
; CHECK-NEXT: i64 2, label %stop
; CHECK-NEXT: ]
define i32 @run(ptr %label) {
entry:
  indirectbr ptr %label, [label %step, label %stop, label %step]
step:
  ret i32 1
stop:
  ret i32 0
}
