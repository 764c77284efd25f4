/* Drives the core's ports from a script on standard input. Numbers are decimal.
 *
 *   write ADDRESS COUNT WORD...
 *   read ADDRESS COUNT            prints the words
 *   run COMMAND WORDS BITS        prints COMMAND, and the clock before and after it
 *
 * A command is counted from the edge that takes `start` to the edge that lowers `busy`. */
#include <cstdint>
#include <iostream>
#include <string>

#include "Vmassolino_core.h"
#include "verilated.h"

namespace {

class Host {
  public:
    explicit Host(VerilatedContext *context) : core(context) {
        core.start = core.write = 0;
        core.reset = 1;
        tick();
        core.reset = 0;
    }

    void write(unsigned address, unsigned word) {
        core.address = address;
        core.write_word = word;
        core.write = 1;
        tick();
        core.write = 0;
    }

    unsigned read(unsigned address) {
        core.address = address;
        tick();
        return core.read_word;
    }

    void run(unsigned command, unsigned words, unsigned bits) {
        core.command = command;
        core.last_word = words - 1;
        core.bits = bits;
        core.start = 1;
        tick();
        core.start = 0;
        while (core.busy)
            tick();
    }

    uint64_t clock() const {
        return edges;
    }

  private:
    void tick() {
        core.clock = 0;
        core.eval();
        core.clock = 1;
        core.eval();
        edges++;
    }

    Vmassolino_core core;
    uint64_t edges = 0;
};

unsigned next_number() {
    unsigned number = 0;
    std::cin >> number;
    return number;
}

bool obey(Host &host, const std::string &verb) {
    const unsigned first = next_number(), count = next_number();
    if (verb == "write") {
        for (unsigned n = 0; n < count; n++)
            host.write(first + n, next_number());
    } else if (verb == "read") {
        for (unsigned n = 0; n < count; n++)
            std::cout << host.read(first + n) << ' ';
        std::cout << '\n';
    } else if (verb == "run") {
        const uint64_t before = host.clock();
        host.run(first, count, next_number());
        std::cout << first << ' ' << before << ' ' << host.clock() << '\n';
    } else {
        return false;
    }
    return !std::cin.fail();
}

} // namespace

int main() {
    VerilatedContext context;
    /* Registers and memories start as noise, so that a missing reset gives a wrong answer. */
    context.randReset(2);
    context.randSeed(1);
    Host host(&context);
    for (std::string verb; std::cin >> verb;) {
        if (!obey(host, verb)) {
            std::cerr << "The script has a bad line that starts with " << verb << ".\n";
            return 2;
        }
    }
    return 0;
}
