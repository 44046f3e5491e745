#!/usr/bin/env bash
# Runs heat on the GPUs of two nodes. Build it first, then submit it from this folder:
#
#   make heat
#   sbatch heat.sbatch
#
#SBATCH --job-name=heat
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=1
# One core serves the ranks' input and output, and one carries their messages.
#SBATCH --cpus-per-task=2
#SBATCH --time=10

# rv1run starts a process on each node of the allocation. So would this:
#
#   MPI2GPU_NP=131072 srun --mpi=pmix --cpus-per-task=2 ./heat
exec rv1run -np "${RANKS:-131072}" ./heat "$@"
