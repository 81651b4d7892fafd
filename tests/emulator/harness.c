/* An ATmega328P in simavr, with its UART on a file descriptor. Time passes only when asked to.
 *
 *     harness FIRMWARE.elf UART_FD
 *
 * Commands, one a line on standard input:     Events, one a line on standard output:
 *     run MICROSECONDS                            word TIME VALUE   the MAX7219 latched 16 bits
 *     reset                                       edge TIME LEVEL   the buzzer pin changed
 *                                                 done TIME 0       the command has finished
 * TIME is in emulated microseconds.
 */

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <avr_ioport.h>
#include <avr_spi.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_elf.h>

enum { CYCLES_PER_US = 16, BUZZER_BIT = 1, LOAD_BIT = 2 }; /* D9 and D10 are on port B */

static avr_t *avr;
static avr_irq_t *uart_input;
static int uart_fd;
static bool uart_full;
static uint8_t uart_output[256];
static size_t uart_output_size;
static uint16_t shift_register;
static FILE *events;

static void emit(const char *event, unsigned value) {
  fprintf(events, "%s %" PRIu64 " %u\n", event, avr->cycle / CYCLES_PER_US, value);
}

static void on_spi_byte(avr_irq_t *irq, uint32_t byte, void *unused) {
  shift_register = shift_register << 8 | (byte & 0xFF);
}

static void on_load(avr_irq_t *irq, uint32_t level, void *unused) {
  if (level && !irq->value) emit("word", shift_register);
}

static void on_buzzer(avr_irq_t *irq, uint32_t level, void *unused) {
  if (level != irq->value) emit("edge", level);
}

/* Bytes that a full pty refuses are lost, as on a wire that nobody is reading. */
static void flush_uart(void) {
  if (uart_output_size && write(uart_fd, uart_output, uart_output_size) < 0 && errno != EAGAIN) perror("uart");
  uart_output_size = 0;
}

/* Held until the command ends: of several writes, a pty may hand the host's next read only the first. */
static void on_uart_byte(avr_irq_t *irq, uint32_t byte, void *unused) {
  if (uart_output_size == sizeof uart_output) flush_uart();
  uart_output[uart_output_size++] = byte;
}

static void on_uart_xon(avr_irq_t *irq, uint32_t value, void *unused) { uart_full = false; }

static void on_uart_xoff(avr_irq_t *irq, uint32_t value, void *unused) { uart_full = true; }

static void feed_uart(void) {
  uint8_t byte;
  while (!uart_full && read(uart_fd, &byte, 1) == 1) avr_raise_irq(uart_input, byte);
}

/* simavr would otherwise sleep in real time whenever the chip does. */
static void skip_sleep(avr_t *chip, avr_cycle_count_t cycles) {}

static void log_errors(avr_t *chip, const int level, const char *format, va_list arguments) {
  if (level == LOG_ERROR) vfprintf(stderr, format, arguments);
}

static void watch(uint32_t peripheral, int index, avr_irq_notify_t callback) {
  avr_irq_register_notify(avr_io_getirq(avr, peripheral, index), callback, NULL);
}

static void quieten_uart(void) {
  uint32_t flags = 0; /* no echo to the console, and no real sleeps */
  avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &flags);
}

static void power_up(const char *path) {
  static elf_firmware_t firmware;
  avr_global_logger_set(log_errors);
  if (elf_read_firmware(path, &firmware) != 0) exit(EXIT_FAILURE);
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr_load_firmware(avr, &firmware);
  avr->frequency = CYCLES_PER_US * 1000000;
  avr->sleep = skip_sleep;
  quieten_uart();

  uart_input = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT);
  watch(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT, on_uart_byte);
  watch(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUT_XON, on_uart_xon);
  watch(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUT_XOFF, on_uart_xoff);
  watch(AVR_IOCTL_SPI_GETIRQ(0), SPI_IRQ_OUTPUT, on_spi_byte);
  watch(AVR_IOCTL_IOPORT_GETIRQ('B'), LOAD_BIT, on_load);
  watch(AVR_IOCTL_IOPORT_GETIRQ('B'), BUZZER_BIT, on_buzzer);
}

static void reset(void) {
  avr_reset(avr);
  quieten_uart();
  uart_full = false;
}

static void run(uint64_t microseconds) {
  /* A sleeping chip overshoots by up to a timer tick. Counting from the last goal keeps that from adding up. */
  static avr_cycle_count_t goal;
  goal += microseconds * CYCLES_PER_US;
  avr_cycle_count_t next_feed = 0;
  while (avr->cycle < goal) {
    if (avr->cycle >= next_feed) {
      feed_uart();
      next_feed = avr->cycle + 2000 * CYCLES_PER_US; /* sooner than simavr's 64-byte queue can drain */
    }
    const int state = avr_run(avr);
    if (state == cpu_Crashed || state == cpu_Done) exit(EXIT_FAILURE);
  }
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: harness FIRMWARE.elf UART_FD\n", stderr);
    return EXIT_FAILURE;
  }
  /* simavr prints to standard output, so the events move out of its way. */
  events = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  uart_fd = atoi(argv[2]);
  power_up(argv[1]);

  char line[64];
  while (fgets(line, sizeof line, stdin)) {
    uint64_t microseconds;
    if (sscanf(line, "run %" SCNu64, &microseconds) == 1) {
      run(microseconds);
    } else if (strcmp(line, "reset\n") == 0) {
      reset();
    } else {
      fprintf(stderr, "harness: unknown command %s", line);
      return EXIT_FAILURE;
    }
    flush_uart();
    emit("done", 0);
    fflush(events);
  }
  return EXIT_SUCCESS;
}
