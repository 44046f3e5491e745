#include "pnbc/component/Component.h"

#include "ompi/communicator/communicator.h"
#include "ompi/mca/hook/base/base.h"

static int priority = 90;
static bool takes_blocking_calls = true;
static bool is_hooked;

OMPI_MODULE_DECLSPEC extern const mca_coll_base_component_t
    mca_coll_pnbc_component;

static int register_parameters(void) {
  const mca_base_component_t *self = &mca_coll_pnbc_component.collm_version;
  mca_base_component_var_register(
      self, "priority", "Priority of the component; negative to turn it off",
      MCA_BASE_VAR_TYPE_INT, NULL, 0, 0, OPAL_INFO_LVL_2,
      MCA_BASE_VAR_SCOPE_ALL_EQ, &priority);
  mca_base_component_var_register(
      self, "blocking", "Whether to plan calls of MPI_Allreduce that repeat",
      MCA_BASE_VAR_TYPE_BOOL, NULL, 0, 0, OPAL_INFO_LVL_2,
      MCA_BASE_VAR_SCOPE_ALL_EQ, &takes_blocking_calls);
  return OMPI_SUCCESS;
}

/* Components are chosen too early in MPI_Init for the windows to be made. */
static void on_mpi_ready(int argc, char **argv, int requested, int *provided) {
  (void)argc, (void)argv, (void)requested, (void)provided;
  pnbc_launch();
  pnbc_take_waits();
}

static ompi_hook_base_component_t hooks = {.hookm_mpi_init_bottom =
                                               on_mpi_ready};

static int init_query(bool has_progress_threads, bool has_mpi_threads) {
  (void)has_progress_threads, (void)has_mpi_threads;
  if (priority < 0)
    return OMPI_ERR_NOT_AVAILABLE;
  is_hooked = true;
  return ompi_hook_base_register_callbacks(&hooks);
}

static int close_component(void) {
  if (is_hooked) {
    pnbc_return_waits();
    ompi_hook_base_deregister_callbacks(&hooks);
  }
  is_hooked = false;
  return OMPI_SUCCESS;
}

static mca_coll_base_module_t *comm_query(MPI_Comm comm, int *its_priority) {
  *its_priority = priority;
  return OMPI_COMM_IS_INTER(comm) ? NULL
                                  : pnbc_new_module(takes_blocking_calls);
}

const mca_coll_base_component_t mca_coll_pnbc_component = {
    .collm_version = {MCA_COLL_BASE_VERSION_2_0_0, .mca_component_name = "pnbc",
                      MCA_BASE_MAKE_VERSION(component, OMPI_MAJOR_VERSION,
                                            OMPI_MINOR_VERSION,
                                            OMPI_RELEASE_VERSION),
                      .mca_close_component = close_component,
                      .mca_register_component_params = register_parameters},
    .collm_init_query = init_query,
    .collm_comm_query = comm_query,
};
