extern const int seen;
int both(void), again(void), after(void);
int shared = 10, replaced = 20;
int elsewhere(void) { return 7; }
int other_name(void) { return 30; }
int from_other(void) { return seen + both() + again() + after(); }
