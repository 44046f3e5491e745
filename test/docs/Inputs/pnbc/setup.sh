export OMPI_MCA_btl=self,vader
