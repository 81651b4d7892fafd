/* An ATmega328P in simavr, with its UART on a pseudo-terminal. Time passes only when asked to.
 *
 *     harness UART_FD PORT IMAGE.hex...
 *
 * Commands, one a line on standard input:     Events, one a line on standard output:
 *     run MICROSECONDS                            latch TIME BITS    LOAD rose on these 32 bits
 *     hold PINS     of D0 to D13, as a mask       edge TIME LEVEL    the passive buzzer's pin changed
 *     hang          in an endless loop            active TIME LEVEL  the active buzzer's pin changed
 *     reset                                       done TIME 0        the command has finished
 *
 * TIME is in emulated microseconds. An image that lies high in flash is a bootloader. With one, the
 * chip also minds PORT's baud rate and is reset when PORT is opened, as an Arduino is by DTR.
 */

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/inotify.h>
#endif

#include <avr_ioport.h>
#include <avr_spi.h>
#include <avr_uart.h>
#include <sim_avr.h>
#include <sim_core.h>
#include <sim_hex.h>

enum { CYCLES_PER_US = 16, BOOT_SECTION = 0x7800, SPARE_FLASH = 0x7000 };
enum { PASSIVE_BIT = 1, LOAD_BIT = 2, ACTIVE_BIT = 0 }; /* D9 and D10 on port B, and A0 on port C */
enum { PINB = 0x23, PORTB = 0x25, PIND = 0x29, PORTD = 0x2B, MCUSR = 0x54, UCSR0A = 0xC0, UBRR0L = 0xC4 };
enum { EXTRF = 1 << 1, U2X0 = 1 << 1 };

static avr_t *avr;
static avr_irq_t *uart_input;
static int uart_fd;
static bool uart_full;
static uint8_t uart_output[256];
static size_t uart_output_size;
static uint32_t shift_register; /* of two chained MAX7219s */
static unsigned held_pins;
static int openings = -1; /* says when the port is opened */
static FILE *events;

static void emit(const char *event, unsigned value) {
  fprintf(events, "%s %" PRIu64 " %u\n", event, avr->cycle / CYCLES_PER_US, value);
}

static void on_spi_byte(avr_irq_t *irq, uint32_t byte, void *unused) {
  shift_register = shift_register << 8 | (byte & 0xFF);
}

static void on_load(avr_irq_t *irq, uint32_t level, void *unused) {
  if (level && !irq->value) emit("latch", shift_register);
}

static void on_passive(avr_irq_t *irq, uint32_t level, void *unused) {
  if (level != irq->value) emit("edge", level);
}

static void on_active(avr_irq_t *irq, uint32_t level, void *unused) {
  if (level != irq->value) emit("active", level);
}

/* A button's pin is high only if it is pulled up and not held down. simavr forgets inputs at a reset. */
static void drive_buttons(void) {
  avr->data[PIND] = avr->data[PORTD] & ~held_pins;
  avr->data[PINB] = avr->data[PORTB] & ~(held_pins >> 8);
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

static void reset(void) {
  avr_reset(avr);
  avr->data[MCUSR] = EXTRF;
  avr_raise_irq(avr_io_getirq(avr, AVR_IOCTL_IOPORT_GETIRQ('C'), ACTIVE_BIT), 0);
  uart_full = false;
}

static bool speeds_agree(void) {
  struct termios settings;
  tcgetattr(uart_fd, &settings);
  const unsigned baud = avr->frequency / (avr->data[UCSR0A] & U2X0 ? 8 : 16) / (avr->data[UBRR0L] + 1);
  return cfgetospeed(&settings) == (baud > 86400 ? B115200 : B57600);
}

static void feed_uart(void) {
  static int waiting = -1;
  uint8_t byte;
  char news[256];
  if (waiting >= 0 && !uart_full) avr_raise_irq(uart_input, speeds_agree() ? waiting : 0xFF);
  waiting = -1;
  while (!uart_full && read(uart_fd, &byte, 1) == 1) {
    /* The reset is put off until the host speaks, so that a slow host cannot miss the bootloader. */
    if (openings >= 0 && read(openings, news, sizeof news) > 0) {
      reset();
      waiting = byte;
      return;
    }
    avr_raise_irq(uart_input, openings < 0 || speeds_agree() ? byte : 0xFF);
  }
}

static void burn(const char *image) {
  ihex_chunk_p chunks;
  const int count = read_ihex_chunks(image, &chunks);
  if (count < 1) exit(EXIT_FAILURE);
  for (int i = 0; i < count; i++) avr_loadcode(avr, chunks[i].data, chunks[i].size, chunks[i].baseaddr);
  if (chunks[0].baseaddr >= BOOT_SECTION) avr->pc = avr->reset_pc = chunks[0].baseaddr;
}

static void watch_openings(const char *port) {
#ifdef __linux__
  openings = inotify_init1(IN_NONBLOCK);
  inotify_add_watch(openings, port, IN_OPEN);
#endif
}

static void power_up(void) {
  avr_global_logger_set(log_errors);
  avr = avr_make_mcu_by_name("atmega328p");
  avr_init(avr);
  avr->codeend = avr->flashend;
  avr->frequency = CYCLES_PER_US * 1000000;
  avr->sleep = skip_sleep;

  uart_input = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_INPUT);
  watch(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUTPUT, on_uart_byte);
  watch(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUT_XON, on_uart_xon);
  watch(AVR_IOCTL_UART_GETIRQ('0'), UART_IRQ_OUT_XOFF, on_uart_xoff);
  watch(AVR_IOCTL_SPI_GETIRQ(0), SPI_IRQ_OUTPUT, on_spi_byte);
  watch(AVR_IOCTL_IOPORT_GETIRQ('B'), LOAD_BIT, on_load);
  watch(AVR_IOCTL_IOPORT_GETIRQ('B'), PASSIVE_BIT, on_passive);
  watch(AVR_IOCTL_IOPORT_GETIRQ('C'), ACTIVE_BIT, on_active);
}

static void hang(void) {
  uint8_t jump_to_self[] = {0xFF, 0xCF};
  avr_loadcode(avr, jump_to_self, sizeof jump_to_self, SPARE_FLASH);
  avr->pc = SPARE_FLASH;
  avr->state = cpu_Running;
  avr_sreg_set(avr, S_I, 1);
}

static void run(uint64_t microseconds) {
  /* A sleeping chip overshoots by up to a timer tick. Counting from the last goal keeps that from adding up. */
  static avr_cycle_count_t goal;
  goal += microseconds * CYCLES_PER_US;
  avr_cycle_count_t next_feed = 0;
  while (avr->cycle < goal) {
    if (avr->cycle >= next_feed) {
      feed_uart();
      quieten_uart(); /* again, since the watchdog may have reset the chip */
      next_feed = avr->cycle + 2000 * CYCLES_PER_US; /* sooner than simavr's 64-byte queue can drain */
    }
    drive_buttons();
    const int state = avr_run(avr);
    if (state == cpu_Crashed || state == cpu_Done) exit(EXIT_FAILURE);
  }
}

int main(int argc, char **argv) {
  if (argc < 4) {
    fputs("usage: harness UART_FD PORT IMAGE.hex...\n", stderr);
    return EXIT_FAILURE;
  }
  /* simavr prints to standard output, so the events move out of its way. */
  events = fdopen(dup(STDOUT_FILENO), "w");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  uart_fd = atoi(argv[1]);
  power_up();
  for (int i = 3; i < argc; i++) burn(argv[i]);
  if (avr->reset_pc) watch_openings(argv[2]);

  char line[64];
  while (fgets(line, sizeof line, stdin)) {
    uint64_t microseconds;
    unsigned value;
    if (sscanf(line, "run %" SCNu64, &microseconds) == 1) {
      run(microseconds);
    } else if (sscanf(line, "hold %u", &value) == 1) {
      held_pins = value;
    } else if (strcmp(line, "hang\n") == 0) {
      hang();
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
