#include <GASPI.h>

int main(void) {
  return gaspi_proc_init(GASPI_BLOCK) || gaspi_barrier(GASPI_GROUP_ALL, GASPI_BLOCK) ||
         gaspi_proc_term(GASPI_BLOCK);
}
