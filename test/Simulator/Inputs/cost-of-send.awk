# Subtracts the counters of a run without the send from those of a run with it.
# The sender is alone in block 0 of GPU 0.
$3 == "work" {
  sign = NR == FNR ? -1 : 1
  sectors += sign * $6
  bytes += sign * $7
  if ($1 == 0 && $2 == 0)
    instructions += sign * $5
}
END {
  use = bytes / (32 * sectors)
  printf "%d bytes, %.1f%% of their sectors, %d instructions of the sender\n", bytes, 100 * use, instructions
  exit !(bytes >= 8 * 2 ^ 20 && use >= 0.9 && instructions > 0 && instructions < 2000)
}
