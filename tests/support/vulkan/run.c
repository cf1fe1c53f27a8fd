// Runs SPIR-V on the first Vulkan device: a compute shader, or a vertex and a fragment shader.
// Standard input holds jobs, as 32-bit words. A list is its length and then its items.
//   stages      a list of (module, entry point's name), each a list of words
//   constants   a list of (id, size in bytes, low bits, high bits)
//   command     a `Command`
//   attributes  a list of (location, 0, format, offset)
//   slots       a list of `Slot`
//   addressed   a list of the slots whose addresses replace the first push constants
//   runs        a list of (push constants, each slot's contents), each a list of words
// After each run, the contents of each slot go to standard output. An image's are its levels, with nothing between.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vulkan/vulkan.h>

#define MAX_SETS 4
#define MAX_SLOTS 64
#define MAX_ATTACHMENTS 8
#define MAX_ATTRIBUTES 16
#define MAX_CONSTANTS 64
#define BUFFER_WORDS 262144
#define PUSH_WORDS 64
#define GENERAL VK_IMAGE_LAYOUT_GENERAL
#define MUST(call) if ((call) != VK_SUCCESS) { fprintf(stderr, "failed: %s\n", #call); exit(1); }
#define INFO(type, TYPE, ...) (&(type){VK_STRUCTURE_TYPE_##TYPE, __VA_ARGS__})
#define EACH_SLOT(i, s) for (uint32_t i = 0; i < job->slotCount; i++) for (const Slot *s = &job->slots[i]; s; s = NULL)

/** A slot's role is one of these, or a type of descriptor. */
enum { DESCRIPTOR_TYPES = VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT + 1, VERTICES = DESCRIPTOR_TYPES, COLOUR, DEPTH };

typedef struct { VkBuffer handle; uint32_t *words; VkDeviceAddress address; } Buffer;
typedef struct { VkImage handle; VkDeviceMemory memory; VkImageView view; } Image;

/** `extent` is the number of workgroups, or the size of the targets. */
typedef struct { VkExtent3D extent; uint32_t topology, stride; VkDrawIndirectCommand draw; } Command;

/** One resource. It is an image if it has a format. `attachment` is a colour's location, or an input's index. */
typedef struct {
  uint32_t role, set, binding, element, attachment;
  uint32_t format, texelBytes, viewType, width, height, layers, levels;
  uint32_t filter, addressMode, compares;
} Slot;

typedef struct {
  uint32_t stageCount, attributeCount, slotCount, addressedCount;
  VkPipelineShaderStageCreateInfo stages[2];
  char names[2][256];
  VkSpecializationInfo constants;
  VkSpecializationMapEntry entries[MAX_CONSTANTS];
  uint64_t values[MAX_CONSTANTS];
  Command command;
  VkVertexInputAttributeDescription attributes[MAX_ATTRIBUTES];
  Slot slots[MAX_SLOTS];
  uint32_t addressed[PUSH_WORDS / 2];
  Image images[MAX_SLOTS];
  VkSampler samplers[MAX_SLOTS];
  VkDescriptorSetLayout setLayouts[MAX_SETS];
  VkDescriptorSet sets[MAX_SETS];
  VkPipelineLayout layout;
  VkRenderPass pass;
  VkFramebuffer framebuffer;
  VkPipeline pipeline;
} Job;

static VkPhysicalDevice physical;
static VkDevice device;
static VkQueue queue;
static VkCommandBuffer commands;
static VkDescriptorPool descriptors;
static Buffer buffers[MAX_SLOTS];
static uint32_t pushBytes;

static uint32_t word(void) {
  uint32_t value;
  if (fread(&value, 4, 1, stdin) != 1) exit(0);
  return value;
}

static uint32_t lengthUpTo(uint32_t most) {
  uint32_t length = word();
  if (length > most) MUST(VK_ERROR_TOO_MANY_OBJECTS);
  return length;
}

static void readItems(void *items, size_t size, uint32_t count) {
  if (fread(items, size, count, stdin) != count) MUST(VK_INCOMPLETE);
}

static uint32_t readList(void *items, size_t size, uint32_t most) {
  uint32_t length = lengthUpTo(most);
  readItems(items, size, length);
  return length;
}

static VkDeviceMemory allocate(VkMemoryRequirements needs, VkMemoryPropertyFlags wanted) {
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(physical, &memory);
  uint32_t type = 0;
  while (!(needs.memoryTypeBits >> type & 1) || (memory.memoryTypes[type].propertyFlags & wanted) != wanted) type++;
  VkMemoryAllocateFlagsInfo flags = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, NULL, VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
  VkDeviceMemory backing;
  MUST(vkAllocateMemory(device, INFO(VkMemoryAllocateInfo, MEMORY_ALLOCATE_INFO, &flags, needs.size, type), NULL, &backing));
  return backing;
}

static void ensureBuffer(Buffer *buffer) {
  if (buffer->words) return;
  VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT
    | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  MUST(vkCreateBuffer(device, INFO(VkBufferCreateInfo, BUFFER_CREATE_INFO, .size = 4 * BUFFER_WORDS, .usage = usage), NULL, &buffer->handle));
  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device, buffer->handle, &needs);
  VkDeviceMemory backing = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
  MUST(vkBindBufferMemory(device, buffer->handle, backing, 0));
  MUST(vkMapMemory(device, backing, 0, VK_WHOLE_SIZE, 0, (void **)&buffer->words));
  buffer->address = vkGetBufferDeviceAddress(device, INFO(VkBufferDeviceAddressInfo, BUFFER_DEVICE_ADDRESS_INFO, NULL, buffer->handle));
}

/** The features of an extension. Debian's headers lack some of these structs, so all are given room enough. */
typedef struct { VkStructureType type; void *next; VkBool32 flags[12]; } Features;
static struct { const char *name; Features features; } extensions[] = {
  {"VK_EXT_shader_atomic_float", {1000260000}},
  {"VK_EXT_shader_atomic_float2", {1000273000}},
  {"VK_KHR_cooperative_matrix", {1000506000}},
};
#define EXTENSIONS (sizeof extensions / sizeof *extensions)

/** Names those that the driver offers, and chains their features. */
static uint32_t chooseExtensions(const char **names, void **chain) {
  static VkExtensionProperties offered[1024];
  uint32_t offeredCount = sizeof offered / sizeof *offered, count = 0;
  vkEnumerateDeviceExtensionProperties(physical, NULL, &offeredCount, offered);
  for (uint32_t i = 0; i < offeredCount; i++) for (uint32_t j = 0; j < EXTENSIONS; j++) {
    if (strcmp(offered[i].extensionName, extensions[j].name)) continue;
    names[count++] = extensions[j].name;
    extensions[j].features.next = *chain;
    *chain = &extensions[j].features;
  }
  return count;
}

/** The device has every feature that the driver offers. */
static void openDevice(void) {
  VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_3};
  VkInstance instance;
  MUST(vkCreateInstance(INFO(VkInstanceCreateInfo, INSTANCE_CREATE_INFO, .pApplicationInfo = &application), NULL, &instance));
  uint32_t count = 1;
  if (vkEnumeratePhysicalDevices(instance, &count, &physical) < 0 || count == 0) MUST(VK_ERROR_INITIALIZATION_FAILED);
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(physical, &properties);
  pushBytes = properties.limits.maxPushConstantsSize < 4 * PUSH_WORDS ? properties.limits.maxPushConstantsSize : 4 * PUSH_WORDS;
  VkPhysicalDeviceVulkan13Features of13 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES};
  VkPhysicalDeviceVulkan12Features of12 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES, &of13};
  VkPhysicalDeviceVulkan11Features of11 = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &of12};
  VkPhysicalDeviceFeatures2 features = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &of11};
  const char *names[EXTENSIONS];
  uint32_t extensionCount = chooseExtensions(names, &of13.pNext);
  vkGetPhysicalDeviceFeatures2(physical, &features);
  VkDeviceQueueCreateInfo queues = {VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, NULL, 0, 0, 1, &(float){1}};
  MUST(vkCreateDevice(physical, INFO(VkDeviceCreateInfo, DEVICE_CREATE_INFO, &features, 0, 1, &queues, 0, NULL, extensionCount, names), NULL, &device));
  vkGetDeviceQueue(device, 0, 0, &queue);
  VkCommandPool pool;
  MUST(vkCreateCommandPool(device, INFO(VkCommandPoolCreateInfo, COMMAND_POOL_CREATE_INFO, NULL, VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT), NULL, &pool));
  MUST(vkAllocateCommandBuffers(device, INFO(VkCommandBufferAllocateInfo, COMMAND_BUFFER_ALLOCATE_INFO, NULL, pool, 0, 1), &commands));
  VkDescriptorPoolSize sizes[DESCRIPTOR_TYPES];
  for (uint32_t type = 0; type < DESCRIPTOR_TYPES; type++) sizes[type] = (VkDescriptorPoolSize){type, MAX_SLOTS};
  MUST(vkCreateDescriptorPool(device, INFO(VkDescriptorPoolCreateInfo, DESCRIPTOR_POOL_CREATE_INFO, NULL, 0, MAX_SETS, DESCRIPTOR_TYPES, sizes), NULL, &descriptors));
}

static void readStages(Job *job) {
  job->stageCount = lengthUpTo(2);
  for (uint32_t i = 0; i < job->stageCount; i++) {
    uint32_t length = word(), *code = malloc(4 * (size_t)length);
    readItems(code, 4, length);
    VkShaderModule module;
    MUST(vkCreateShaderModule(device, INFO(VkShaderModuleCreateInfo, SHADER_MODULE_CREATE_INFO, NULL, 0, 4 * (size_t)length, code), NULL, &module));
    free(code);
    readList(job->names[i], 4, sizeof job->names[i] / 4 - 1);
    VkShaderStageFlagBits stage = job->stageCount == 1 ? VK_SHADER_STAGE_COMPUTE_BIT : i ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT;
    job->stages[i] = *INFO(VkPipelineShaderStageCreateInfo, PIPELINE_SHADER_STAGE_CREATE_INFO, NULL, 0, stage, module, job->names[i], &job->constants);
  }
  uint32_t count = lengthUpTo(MAX_CONSTANTS);
  for (uint32_t i = 0; i < count; i++) {
    uint32_t id = word();
    job->entries[i] = (VkSpecializationMapEntry){id, 8 * i, word()};
    readItems(&job->values[i], 8, 1);
  }
  job->constants = (VkSpecializationInfo){count, job->entries, 8 * count, job->values};
}

static int isVolume(const Slot *s) { return s->viewType == VK_IMAGE_VIEW_TYPE_3D; }

static VkImageSubresourceRange wholeOf(const Slot *s) {
  int isDepth = s->format == VK_FORMAT_D16_UNORM || s->format == VK_FORMAT_D32_SFLOAT;
  return (VkImageSubresourceRange){isDepth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, s->levels, 0, isVolume(s) ? 1 : s->layers};
}

static VkExtent3D extentOf(const Slot *s, uint32_t level) {
  return (VkExtent3D){s->width >> level, s->height >> level, isVolume(s) ? s->layers >> level : 1};
}

static Image makeImage(const Slot *s) {
  static const VkImageUsageFlags USAGES[] = {
    [VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER] = VK_IMAGE_USAGE_SAMPLED_BIT,
    [VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE] = VK_IMAGE_USAGE_SAMPLED_BIT,
    [VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] = VK_IMAGE_USAGE_STORAGE_BIT,
    [VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT] = VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT,
    [COLOUR] = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
    [DEPTH] = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT,
  };
  VkImageUsageFlags usage = USAGES[s->role] | VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
  VkImageCreateFlags flags = s->viewType == VK_IMAGE_VIEW_TYPE_CUBE || s->viewType == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0;
  VkImageType type = isVolume(s) ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
  Image image;
  MUST(vkCreateImage(device, INFO(VkImageCreateInfo, IMAGE_CREATE_INFO, NULL, flags, type, s->format, extentOf(s, 0), s->levels, wholeOf(s).layerCount, 1, .usage = usage), NULL, &image.handle));
  VkMemoryRequirements needs;
  vkGetImageMemoryRequirements(device, image.handle, &needs);
  image.memory = allocate(needs, 0);
  MUST(vkBindImageMemory(device, image.handle, image.memory, 0));
  MUST(vkCreateImageView(device, INFO(VkImageViewCreateInfo, IMAGE_VIEW_CREATE_INFO, NULL, 0, image.handle, s->viewType, s->format, .subresourceRange = wholeOf(s)), NULL, &image.view));
  return image;
}

static VkSampler makeSampler(const Slot *s) {
  VkSampler sampler;
  MUST(vkCreateSampler(device, INFO(VkSamplerCreateInfo, SAMPLER_CREATE_INFO, NULL, 0, s->filter, s->filter, s->filter, s->addressMode, s->addressMode, s->addressMode,
    .compareEnable = s->compares, .compareOp = VK_COMPARE_OP_LESS, .maxLod = 32), NULL, &sampler));
  return sampler;
}

static void readSlots(Job *job) {
  readItems(&job->command, sizeof job->command, 1);
  job->attributeCount = readList(job->attributes, sizeof *job->attributes, MAX_ATTRIBUTES);
  job->slotCount = readList(job->slots, sizeof(Slot), MAX_SLOTS);
  job->addressedCount = readList(job->addressed, 4, PUSH_WORDS / 2);
  EACH_SLOT(i, s) {
    if (s->set >= MAX_SETS || s->attachment >= MAX_ATTACHMENTS) MUST(VK_ERROR_TOO_MANY_OBJECTS);
    ensureBuffer(&buffers[i]);
    if (s->format) job->images[i] = makeImage(s);
    if (s->role <= VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER) job->samplers[i] = makeSampler(s);
  }
}

/** The elements of an array are slots in a row. */
static void makeLayout(Job *job) {
  for (uint32_t set = 0; set < MAX_SETS; set++) {
    VkDescriptorSetLayoutBinding entries[MAX_SLOTS];
    uint32_t count = 0;
    EACH_SLOT(i, s) {
      if (s->role >= DESCRIPTOR_TYPES || s->set != set) continue;
      VkShaderStageFlags stages = s->role == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_ALL;
      if (s->element) entries[count - 1].descriptorCount++;
      else entries[count++] = (VkDescriptorSetLayoutBinding){s->binding, s->role, 1, stages};
    }
    MUST(vkCreateDescriptorSetLayout(device, INFO(VkDescriptorSetLayoutCreateInfo, DESCRIPTOR_SET_LAYOUT_CREATE_INFO, NULL, 0, count, entries), NULL, &job->setLayouts[set]));
  }
  VkPushConstantRange push = {VK_SHADER_STAGE_ALL, 0, pushBytes};
  MUST(vkCreatePipelineLayout(device, INFO(VkPipelineLayoutCreateInfo, PIPELINE_LAYOUT_CREATE_INFO, NULL, 0, MAX_SETS, job->setLayouts, 1, &push), NULL, &job->layout));
  MUST(vkAllocateDescriptorSets(device, INFO(VkDescriptorSetAllocateInfo, DESCRIPTOR_SET_ALLOCATE_INFO, NULL, descriptors, MAX_SETS, job->setLayouts), job->sets));
}

static VkRect2D areaOf(const Job *job) { return (VkRect2D){{0, 0}, {job->command.extent.width, job->command.extent.height}}; }

/** One subpass, whose attachments keep what they held. */
static void makePass(Job *job) {
  VkAttachmentDescription attachments[MAX_SLOTS];
  VkImageView views[MAX_SLOTS];
  VkAttachmentReference colours[MAX_ATTACHMENTS], inputs[MAX_ATTACHMENTS], depth = {VK_ATTACHMENT_UNUSED};
  for (uint32_t i = 0; i < MAX_ATTACHMENTS; i++) colours[i] = inputs[i] = depth;
  uint32_t count = 0;
  EACH_SLOT(i, s) {
    VkAttachmentReference *list = s->role == COLOUR ? colours : s->role == DEPTH ? &depth : s->role == VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT ? inputs : NULL;
    if (!list) continue;
    list[s->attachment] = (VkAttachmentReference){count, GENERAL};
    views[count] = job->images[i].view;
    attachments[count++] = (VkAttachmentDescription){0, s->format, 1, .initialLayout = GENERAL, .finalLayout = GENERAL};
  }
  VkSubpassDescription subpass = {0, VK_PIPELINE_BIND_POINT_GRAPHICS, MAX_ATTACHMENTS, inputs, MAX_ATTACHMENTS, colours, NULL, &depth};
  MUST(vkCreateRenderPass(device, INFO(VkRenderPassCreateInfo, RENDER_PASS_CREATE_INFO, NULL, 0, count, attachments, 1, &subpass), NULL, &job->pass));
  VkExtent2D size = areaOf(job).extent;
  MUST(vkCreateFramebuffer(device, INFO(VkFramebufferCreateInfo, FRAMEBUFFER_CREATE_INFO, NULL, 0, job->pass, count, views, size.width, size.height, 1), NULL, &job->framebuffer));
}

/** Y points up, as in WebGPU. Depth is clamped, not clipped, and is written but not tested. */
static void makePipeline(Job *job) {
  if (job->stageCount == 1) {
    MUST(vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, INFO(VkComputePipelineCreateInfo, COMPUTE_PIPELINE_CREATE_INFO, NULL, 0, job->stages[0], job->layout), NULL, &job->pipeline));
    return;
  }
  makePass(job);
  VkRect2D scissor = areaOf(job);
  VkViewport viewport = {0, scissor.extent.height, scissor.extent.width, -(float)scissor.extent.height, 0, 1};
  VkVertexInputBindingDescription vertices = {0, job->command.stride};
  VkPipelineColorBlendAttachmentState blends[MAX_ATTACHMENTS];
  for (uint32_t i = 0; i < MAX_ATTACHMENTS; i++) blends[i] = (VkPipelineColorBlendAttachmentState){.colorWriteMask = 15};
  VkGraphicsPipelineCreateInfo info = {
    VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
    .stageCount = 2,
    .pStages = job->stages,
    .pVertexInputState = INFO(VkPipelineVertexInputStateCreateInfo, PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO, NULL, 0, job->attributeCount > 0, &vertices, job->attributeCount, job->attributes),
    .pInputAssemblyState = INFO(VkPipelineInputAssemblyStateCreateInfo, PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = job->command.topology),
    .pViewportState = INFO(VkPipelineViewportStateCreateInfo, PIPELINE_VIEWPORT_STATE_CREATE_INFO, NULL, 0, 1, &viewport, 1, &scissor),
    .pRasterizationState = INFO(VkPipelineRasterizationStateCreateInfo, PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .depthClampEnable = 1, .lineWidth = 1),
    .pMultisampleState = INFO(VkPipelineMultisampleStateCreateInfo, PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, .rasterizationSamples = 1),
    .pDepthStencilState = INFO(VkPipelineDepthStencilStateCreateInfo, PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO, NULL, 0, 1, 1, VK_COMPARE_OP_ALWAYS),
    .pColorBlendState = INFO(VkPipelineColorBlendStateCreateInfo, PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = MAX_ATTACHMENTS, .pAttachments = blends),
    .layout = job->layout,
    .renderPass = job->pass,
  };
  MUST(vkCreateGraphicsPipelines(device, VK_NULL_HANDLE, 1, &info, NULL, &job->pipeline));
}

/** Waits for all that came before, and puts each image in the general layout. */
static void barrier(const Job *job, VkImageLayout from) {
  VkAccessFlags all = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT;
  VkMemoryBarrier memory = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, all, all | VK_ACCESS_HOST_READ_BIT};
  VkImageMemoryBarrier images[MAX_SLOTS];
  uint32_t count = 0;
  EACH_SLOT(i, s) if (s->format) images[count++] = *INFO(VkImageMemoryBarrier, IMAGE_MEMORY_BARRIER, NULL, all, all, from, GENERAL, 0, 0, job->images[i].handle, wholeOf(s));
  VkPipelineStageFlags stages = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
  vkCmdPipelineBarrier(commands, stages, stages | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &memory, 0, NULL, count, images);
}

/** Between each image and its slot's buffer. */
static void copyImages(const Job *job, int uploads) {
  barrier(job, uploads ? VK_IMAGE_LAYOUT_UNDEFINED : GENERAL);
  EACH_SLOT(i, s) {
    for (uint32_t level = 0, offset = 0; level < s->levels; level++) {
      VkImageSubresourceRange whole = wholeOf(s);
      VkExtent3D size = extentOf(s, level);
      VkBufferImageCopy region = {offset, .imageSubresource = {whole.aspectMask, level, 0, whole.layerCount}, .imageExtent = size};
      if (uploads) vkCmdCopyBufferToImage(commands, buffers[i].handle, job->images[i].handle, GENERAL, 1, &region);
      else vkCmdCopyImageToBuffer(commands, job->images[i].handle, GENERAL, buffers[i].handle, 1, &region);
      offset += s->texelBytes * size.width * size.height * size.depth * whole.layerCount;
    }
  }
  barrier(job, GENERAL);
}

static void draw(const Job *job) {
  EACH_SLOT(i, s) if (s->role == VERTICES) vkCmdBindVertexBuffers(commands, 0, 1, &buffers[i].handle, &(VkDeviceSize){0});
  vkCmdBeginRenderPass(commands, INFO(VkRenderPassBeginInfo, RENDER_PASS_BEGIN_INFO, NULL, job->pass, job->framebuffer, areaOf(job)), VK_SUBPASS_CONTENTS_INLINE);
  VkDrawIndirectCommand draw = job->command.draw;
  vkCmdDraw(commands, draw.vertexCount, draw.instanceCount, draw.firstVertex, draw.firstInstance);
  vkCmdEndRenderPass(commands);
}

static void run(const Job *job) {
  uint32_t push[PUSH_WORDS] = {0}, lengths[MAX_SLOTS];
  readList(push, 4, PUSH_WORDS);
  for (uint32_t i = 0; i < job->addressedCount; i++) memcpy(&push[2 * i], &buffers[job->addressed[i]].address, 8);
  EACH_SLOT(i, s) {
    lengths[i] = readList(buffers[i].words, 4, BUFFER_WORDS);
    if (s->role >= DESCRIPTOR_TYPES) continue;
    VkDescriptorImageInfo image = {job->samplers[i], job->images[i].view, GENERAL};
    VkDescriptorBufferInfo range = {buffers[i].handle, 0, 4 * lengths[i]};
    vkUpdateDescriptorSets(device, 1, INFO(VkWriteDescriptorSet, WRITE_DESCRIPTOR_SET, NULL, job->sets[s->set], s->binding, s->element, 1, s->role, &image, &range), 0, NULL);
  }
  VkPipelineBindPoint point = job->pass ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
  VkExtent3D workgroups = job->command.extent;
  MUST(vkBeginCommandBuffer(commands, INFO(VkCommandBufferBeginInfo, COMMAND_BUFFER_BEGIN_INFO)));
  copyImages(job, 1);
  vkCmdBindPipeline(commands, point, job->pipeline);
  vkCmdBindDescriptorSets(commands, point, job->layout, 0, MAX_SETS, job->sets, 0, NULL);
  vkCmdPushConstants(commands, job->layout, VK_SHADER_STAGE_ALL, 0, pushBytes, push);
  if (job->pass) draw(job);
  else vkCmdDispatch(commands, workgroups.width, workgroups.height, workgroups.depth);
  copyImages(job, 0);
  MUST(vkEndCommandBuffer(commands));
  MUST(vkQueueSubmit(queue, 1, INFO(VkSubmitInfo, SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands), VK_NULL_HANDLE));
  MUST(vkQueueWaitIdle(queue));
  for (uint32_t i = 0; i < job->slotCount; i++) fwrite(buffers[i].words, 4, lengths[i], stdout);
  fflush(stdout);
}

static void release(Job *job) {
  vkDestroyPipeline(device, job->pipeline, NULL);
  vkDestroyFramebuffer(device, job->framebuffer, NULL);
  vkDestroyRenderPass(device, job->pass, NULL);
  vkDestroyPipelineLayout(device, job->layout, NULL);
  MUST(vkResetDescriptorPool(device, descriptors, 0));
  for (uint32_t set = 0; set < MAX_SETS; set++) vkDestroyDescriptorSetLayout(device, job->setLayouts[set], NULL);
  for (uint32_t i = 0; i < job->stageCount; i++) vkDestroyShaderModule(device, job->stages[i].module, NULL);
  for (uint32_t i = 0; i < job->slotCount; i++) {
    vkDestroySampler(device, job->samplers[i], NULL);
    vkDestroyImageView(device, job->images[i].view, NULL);
    vkDestroyImage(device, job->images[i].handle, NULL);
    vkFreeMemory(device, job->images[i].memory, NULL);
  }
}

int main(void) {
  openDevice();
  for (;;) {
    Job job = {0};
    readStages(&job);
    readSlots(&job);
    makeLayout(&job);
    makePipeline(&job);
    for (uint32_t runs = word(); runs > 0; runs--) run(&job);
    release(&job);
  }
}
