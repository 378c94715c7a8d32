/* SPDX-License-Identifier: Apache-2.0 */
/* The register map of the bus wrappers, and the codes of commands and statuses.
 * Written by `python -m pqgates.flow.export.register_files`; change pqg_registers.rdl instead. */
#ifndef PQG_REGS_H
#define PQG_REGS_H

#define PQG_MAGIC                            0x50514754u
#define PQG_MAP_MAJOR                        1u
#define PQG_MAP_MINOR                        2u

#define PQG_CMD_LOAD_PK                      0x01u
#define PQG_CMD_LOAD_SK                      0x02u
#define PQG_CMD_KEYGEN                       0x03u
#define PQG_CMD_SIGN                         0x04u
#define PQG_CMD_VERIFY                       0x05u
#define PQG_CMD_ENCAPS                       0x06u
#define PQG_CMD_DECAPS                       0x07u
#define PQG_CMD_ENCRYPT                      0x08u
#define PQG_CMD_DECRYPT                      0x09u
#define PQG_CMD_LOAD_SEED                    0x0Au
#define PQG_CMD_SIGN_MU                      0x0Bu
#define PQG_CMD_VERIFY_MU                    0x0Cu
#define PQG_CMD_SEED_MASKS                   0x0Du
#define PQG_CMD_PROVISION                    0x0Eu
#define PQG_CMD_EXTEND                       0x0Fu
#define PQG_CMD_MULTIPLY                     0x10u
#define PQG_CMD_DECODE                       0x11u
#define PQG_CMD_MULTIPLY_SHORT               0x12u
#define PQG_CMD_KEYGEN_SHARED                0x13u
#define PQG_CMD_DERIVE                       0x14u
#define PQG_CMD_GENERATE                     0x15u
#define PQG_CMD_ENCAPS_SHARED                0x16u
#define PQG_CMD_DECAPS_SHARED                0x17u
#define PQG_CMD_LOCK                         0x18u
#define PQG_CMD_PUBLIC_KEY                   0x19u
#define PQG_CMD_LOAD_SEED_SHARED             0x1Au
#define PQG_CMD_ERASE                        0x1Bu
#define PQG_CMD_QUOTE                        0x1Cu
#define PQG_CMD_DIGEST                       0x1Du
#define PQG_CMD_RANDOM                       0x1Eu
#define PQG_CMD_SELF_TEST                    0x1Fu
#define PQG_SET_SHIFT                        5

#define PQG_CODE_UNKNOWN_COMMAND             0x01u
#define PQG_CODE_NO_KEY                      0x02u
#define PQG_CODE_BAD_LENGTH                  0x03u
#define PQG_CODE_BAD_KEY                     0x04u
#define PQG_CODE_FAILED                      0x05u
#define PQG_CODE_ABORTED                     0x06u
#define PQG_CODE_NO_MASKS                    0x07u
#define PQG_CODE_FAULT                       0x08u
#define PQG_CODE_BAD_SLOT                    0x09u
#define PQG_CODE_BAD_KIND                    0x0Au
#define PQG_CODE_BAD_RULES                   0x0Bu
#define PQG_CODE_BAD_LABEL                   0x0Cu
#define PQG_CODE_FORBIDDEN                   0x0Du
#define PQG_CODE_LOCKED                      0x0Eu
#define PQG_CODE_NO_SECRET                   0x0Fu
#define PQG_CODE_PROVISIONED                 0x10u
#define PQG_CODE_DONE                        0x3Cu
#define PQG_CODE_REJECTED                    0x5Au
#define PQG_CODE_ACCEPTED                    0xA5u

/* R: Always 0x50514754. */
#define PQG_REG_ID                           0x000u

/* R: The version of this map. */
#define PQG_REG_VERSION                      0x004u
#define PQG_VERSION_MINOR                    0x0000FFFFu
#define PQG_VERSION_MAJOR                    0xFFFF0000u
#define PQG_VERSION_MAJOR_SHIFT              16

/* R: The CRC-32 of the design's name. */
#define PQG_REG_DESIGN                       0x008u

/* R: The wrapper's parameters, and what the driver has to know of the core. */
#define PQG_REG_CONFIG                       0x00Cu
#define PQG_CONFIG_PUBLIC_STREAMS            0x00000001u
#define PQG_CONFIG_SECRET_STREAMS            0x00000002u
#define PQG_CONFIG_RANDOM_STREAMS            0x00000004u
#define PQG_CONFIG_PREFIXED                  0x00000008u
#define PQG_CONFIG_SIGNS_TWICE               0x00000010u
#define PQG_CONFIG_DRAWS_PK_SEED             0x00000020u
#define PQG_CONFIG_MASKED                    0x00000040u
#define PQG_CONFIG_FIFO_WORDS                0xFFFF0000u
#define PQG_CONFIG_FIFO_WORDS_SHIFT          16

/* W: Starts a command, if READY. */
#define PQG_REG_COMMAND                      0x010u
#define PQG_COMMAND_CODE                     0x000000FFu

/* R: Where the command stands. */
#define PQG_REG_STATUS                       0x014u
#define PQG_STATUS_CODE                      0x000000FFu
#define PQG_STATUS_BUSY                      0x00000100u
#define PQG_STATUS_READY                     0x00000200u
#define PQG_STATUS_RANDOM                    0x00000400u
#define PQG_STATUS_RESULT                    0x00000800u
#define PQG_STATUS_FAULT                     0x00001000u

/* RW: The events that raise irq_o; none after reset. */
#define PQG_REG_IRQ_ENABLE                   0x018u
#define PQG_IRQ_ENABLE_DONE                  0x00000001u
#define PQG_IRQ_ENABLE_RANDOM                0x00000002u
#define PQG_IRQ_ENABLE_RESULT                0x00000004u
#define PQG_IRQ_ENABLE_PDI_ROOM              0x00000008u
#define PQG_IRQ_ENABLE_SDI_ROOM              0x00000010u
#define PQG_IRQ_ENABLE_RDI_ROOM              0x00000020u

/* RW: The events that stand. Writing 1 clears DONE, as a command does. */
#define PQG_REG_IRQ_PENDING                  0x01Cu
#define PQG_IRQ_PENDING_DONE                 0x00000001u
#define PQG_IRQ_PENDING_RANDOM               0x00000002u
#define PQG_IRQ_PENDING_RESULT               0x00000004u
#define PQG_IRQ_PENDING_PDI_ROOM             0x00000008u
#define PQG_IRQ_PENDING_SDI_ROOM             0x00000010u
#define PQG_IRQ_PENDING_RDI_ROOM             0x00000020u

/* R: Cycles from the last command to its status, stalls included; it saturates. */
#define PQG_REG_CYCLES                       0x020u

/* W: A write of any byte aborts the command, drops the keys and wipes the core and the FIFOs. */
#define PQG_REG_ZEROIZE                      0x024u

/* R: Which writes have taken effect, and so whose status STATUS shows. The counts wrap. */
#define PQG_REG_STARTED                      0x028u
#define PQG_STARTED_CODE                     0x000000FFu
#define PQG_STARTED_COMMANDS                 0x0000FF00u
#define PQG_STARTED_COMMANDS_SHIFT           8
#define PQG_STARTED_ZEROIZES                 0x00FF0000u
#define PQG_STARTED_ZEROIZES_SHIFT           16

/* W: The next four public bytes, the first in bits 7:0. */
#define PQG_REG_PDI_DATA                     0x040u

/* W: Ends the packet. */
#define PQG_REG_PDI_END                      0x044u
#define PQG_PDI_END_TAIL                     0x00FFFFFFu
#define PQG_PDI_END_COUNT                    0x03000000u
#define PQG_PDI_END_COUNT_SHIFT              24

/* R: Writes that PDI_DATA and PDI_END will now accept. */
#define PQG_REG_PDI_ROOM                     0x048u

/* W: The next four secret bytes, the first in bits 7:0. */
#define PQG_REG_SDI_DATA                     0x050u

/* W: Ends the packet. */
#define PQG_REG_SDI_END                      0x054u
#define PQG_SDI_END_TAIL                     0x00FFFFFFu
#define PQG_SDI_END_COUNT                    0x03000000u
#define PQG_SDI_END_COUNT_SHIFT              24

/* R: Writes that SDI_DATA and SDI_END will now accept. */
#define PQG_REG_SDI_ROOM                     0x058u

/* W: The next four random bytes, the first in bits 7:0. */
#define PQG_REG_RDI_DATA                     0x060u

/* W: Ends the packet. */
#define PQG_REG_RDI_END                      0x064u
#define PQG_RDI_END_TAIL                     0x00FFFFFFu
#define PQG_RDI_END_COUNT                    0x03000000u
#define PQG_RDI_END_COUNT_SHIFT              24

/* R: Writes that RDI_DATA and RDI_END will now accept. */
#define PQG_REG_RDI_ROOM                     0x068u

/* R: The length of the random packet that the core wants; 0 once it has begun. */
#define PQG_REG_RDI_REQUEST                  0x06Cu

/* R: Takes the next four public result bytes, or fewer at the end. */
#define PQG_REG_PDO_DATA                     0x070u

/* R: Bytes that can now be read from PDO_DATA. */
#define PQG_REG_PDO_LEVEL                    0x074u

/* R: Takes the next four secret result bytes, or fewer at the end. */
#define PQG_REG_SDO_DATA                     0x080u

/* R: Bytes that can now be read from SDO_DATA. */
#define PQG_REG_SDO_LEVEL                    0x084u

#endif
