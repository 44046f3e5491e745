# Reads SASS, and looks at the innermost loops of main that multiply doubles.
/^[^ \t.].*:$/ { in_main = /\$main:$/ }
!in_main { next }
/^\.L.*:/ { label = substr($1, 1, length($1) - 1); multiplies = locals = 0 }
/DMUL/ { multiplies++ }
/LDL|STL/ { locals++ }
/BRA/ && multiplies && index($0, "(" label ")") { loops++; all_locals += locals }
END { print loops + 0, "loops with", all_locals + 0, "accesses to local memory" }
