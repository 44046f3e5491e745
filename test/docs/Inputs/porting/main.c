int twice(int);

int main(void) { return twice(2) != 4; }
